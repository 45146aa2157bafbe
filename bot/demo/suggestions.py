"""What the composer offers for a line so far: the bot's commands, then its own autocomplete."""

from bot.demo import lines
from bot.demo.channel import Channel
from bot.demo.loopback.api import Json
from bot.demo.loopback.commands import Command, described
from bot.demo.loopback.interactions import Interaction, Person


def offer(command: Command, locale: str) -> Json:
    """One that is `whole` has nothing left to add, so picking it sends it."""
    line = f"/{command.name}"
    return {"label": line, "about": command.description(locale), "line": line, "whole": not command.options}


async def suggest(channel: Channel, person: Person, line: str) -> Json:
    if not (found := lines.find(line, channel.commands)) or not found[1]:
        return {"offers": [offer(command, person.locale) for command in lines.resembling(line, channel.commands)]}
    command, rest = found
    if not (texts := lines.split(command, rest)):
        return {"offers": []}
    name, text = texts.popitem()
    option, text = command.options[name], text.lstrip()
    choices = [choice for choice in option.get("choices", []) if text.lower() in choice["name"].lower()]
    if option.get("autocomplete"):
        question = Interaction.command(person, command, texts | {name: text}, focused=name)
        await channel.ask(question)
        choices = question.choices
    stem = line.removesuffix(text)
    offers = [{"label": choice["name"], "line": f"{stem}{choice['value']}", "whole": True} for choice in choices]
    return {"option": name, "about": described(option, person.locale), "offers": offers}
