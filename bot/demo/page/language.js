// The page's words, and times and sizes as the reader writes them.

export const words = {};
const root = document.documentElement;

export function speak(locale, labels) {
  root.lang = locale;
  Object.assign(words, labels);
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = words[node.dataset.text];
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
}

/** The nearest of our languages to the browser's. */
export function preferredLocale() {
  const { language, script } = new Intl.Locale(navigator.language).maximize();
  if (language !== "zh") return "en-US";
  return script === "Hant" ? "zh-TW" : "zh-CN";
}

// Date formats, keyed by the style letter of a Discord timestamp.
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = Object.entries({ year: 31557600, month: 2629800, day: 86400, hour: 3600, minute: 60, second: 1 });

export function writeTimes(parent) {
  for (const time of parent.querySelectorAll("time")) {
    const { seconds, style } = time.dataset;
    const date = new Date(seconds * 1000);
    const text = style === "R" ? relative(seconds - Date.now() / 1000) : date.toLocaleString(root.lang, STYLES[style]);
    if (time.textContent !== text) time.textContent = text;
    time.title = date.toLocaleString(root.lang, STYLES.F);
  }
}

function relative(seconds) {
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(root.lang).format(Math.round(seconds / length), unit);
}

export function fileSize(bytes) {
  const [unit, length] = bytes < 1e6 ? ["kilobyte", 1e3] : ["megabyte", 1e6];
  return (bytes / length).toLocaleString(root.lang, { style: "unit", unit, maximumSignificantDigits: 2 });
}
