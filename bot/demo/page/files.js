// Reads a file that the person picked, in the form in which it is sent.

let limit = 0;

export function setFileLimit(bytes) {
  limit = bytes;
}

export function isTooLarge(file) {
  return file.size > limit;
}

export function encode(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}
