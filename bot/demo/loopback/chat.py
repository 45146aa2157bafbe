"""What the bot's responses do to the messages, and the messages that people write."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.demo.loopback.api import Error, Json, Refused, new_id
from bot.demo.loopback.interactions import ACK_SECONDS, TOKEN_SECONDS, Callback, ClickFailed, Interaction, Person
from bot.demo.loopback.messages import EPHEMERAL, LOADING, File, Message

_MOST_FOLLOW_UPS = 5  # for an app that a person installed
_LONGEST_MESSAGE = 2000


class Chat:
    message_type = Message  # a subclass may have its messages remember more

    def __init__(self) -> None:
        self.interactions: dict[int, Interaction] = {}
        self.messages: dict[int, Message] = {}
        self.files: WeakValueDictionary[int, File] = WeakValueDictionary()  # each lasts while something holds it
        self.watchers: set[Callable[[Message], None]] = set()  # told of every change
        self.forces_private = False  # a server can force private replies from an app that a person installed
        # Each person's latest press on each message, by the ids of the two.
        self._presses: WeakValueDictionary[tuple[int, int], Interaction] = WeakValueDictionary()

    def admit_press(self, press: Interaction, message: Message) -> None:
        """Discord turns a message's buttons off for the person who pressed one, until the bot's first response."""
        key = press.person.id, message.id
        earlier = self._presses.get(key)
        if earlier and earlier.is_pending:
            raise ClickFailed("this person's last press on the message is still unanswered")
        self._presses[key] = press

    def acknowledge(self, interaction: Interaction, kind: Callback, body: Json, uploads: list[File]) -> None:
        if interaction.kind:
            raise Refused(Error.ANSWERED_TWICE)
        if interaction.age > ACK_SECONDS:
            raise Refused(Error.TOO_LATE)
        if not interaction.allows(kind):
            raise Refused(Error.BAD_FORM)
        match kind:
            case Callback.MESSAGE:
                interaction.original = self.answer(interaction, self._new_reply(interaction, body), body, uploads)
            case Callback.THINK:
                interaction.original = self._new_reply(interaction, body)
                interaction.original.body["flags"] |= LOADING
                self._announce(interaction.original)
            case Callback.DEFER:
                interaction.original = interaction.source
            case Callback.UPDATE:
                interaction.original = self.answer(interaction, _existing(interaction.source), body, uploads)
            case Callback.CHOICES:
                interaction.choices = body["choices"]
                interaction.finish()
            case Callback.DIALOG:
                interaction.modal = body
                interaction.finish()
        interaction.kind = kind
        interaction.acknowledged.set()

    def follow_up(self, interaction: Interaction, body: Json, uploads: list[File]) -> Message:
        _check_token(interaction)
        # The first follow-up after "thinking" replaces that message, and is private only if that message was.
        original = interaction.original
        if original and original.thinking and not original.deleted:
            return self.answer(interaction, original, body, uploads)
        if not interaction.person.guild and interaction.follow_ups == _MOST_FOLLOW_UPS:
            raise Refused(Error.TOO_MANY_FOLLOW_UPS)
        interaction.follow_ups += 1
        return self.answer(interaction, self._new_reply(interaction, body), body, uploads)

    def find(self, interaction: Interaction, target: str) -> Message:
        """A token reaches its interaction's original message and its follow-ups, and no others."""
        _check_token(interaction)
        if target == "@original":
            return _existing(interaction.original)
        message = _existing(self.messages.get(int(target)))
        if message is not interaction.original and message.cause != interaction.id:
            raise Refused(Error.UNKNOWN_MESSAGE)
        return message

    def find_in_channel(self, channel: int, message_id: int) -> Message:
        """Without a token, the bot reaches only its own public messages."""
        message = _existing(self.messages.get(message_id))
        if message.channel != channel or message.private or message.author:
            raise Refused(Error.UNKNOWN_MESSAGE)
        return message

    def post(self, channel: int, body: Json, uploads: list[File]) -> Message:
        return self.write(self._new_message(channel), body, uploads)

    def say(self, person: Person, text: str, files: list[File]) -> Message:
        """Posts a person's message. As in Discord's apps, a text that is too long is sent as a file."""
        text = text.strip()
        if len(text) > _LONGEST_MESSAGE:
            files = [File("message.txt", text.encode()), *files]
            text = ""
        message = self._new_message(person.channel, person=person.id)
        message.author = person.user
        message.body["content"] = text
        message.files = files
        self.files.update((file.id, file) for file in files)
        self._announce(message)
        return message

    def answer(self, interaction: Interaction, message: Message, body: Json, uploads: list[File]) -> Message:
        self.write(message, body, uploads)
        interaction.wrote(message)
        return message

    def write(self, message: Message, body: Json, uploads: list[File]) -> Message:
        self.files.update((file.id, file) for file in uploads)
        message.edit(body, uploads)
        self._announce(message)
        return message

    def delete(self, message: Message) -> None:
        message.deleted = True
        self._announce(message)

    def _new_reply(self, interaction: Interaction, body: Json) -> Message:
        flags = body.get("flags") or 0
        if self.forces_private:
            flags |= EPHEMERAL
        return self._new_message(interaction.person.channel, flags, interaction.id, interaction.person.id)

    def _new_message(self, channel: int, flags: int = 0, cause: int = 0, person: int = 0) -> Message:
        message = self.message_type(new_id(), channel, {"flags": flags}, cause=cause, person=person)
        self.messages[message.id] = message
        return message

    def _announce(self, message: Message) -> None:
        for watcher in self.watchers:
            watcher(message)


def _check_token(interaction: Interaction) -> None:
    if not interaction.kind:
        raise Refused(Error.UNKNOWN_WEBHOOK)
    if interaction.age > TOKEN_SECONDS:
        raise Refused(Error.TOKEN_EXPIRED)


def _existing(message: Message | None) -> Message:
    if not message or message.deleted:
        raise Refused(Error.UNKNOWN_MESSAGE)
    return message
