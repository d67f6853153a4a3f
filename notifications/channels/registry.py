"""Every channel, in the order in which pages show them."""

from django.utils.module_loading import import_string

from notifications.channels.base import Channel

# These are paths because the channels import modules that import this one.
CHANNELS = [
    "notifications.channels.push.Push",
    "notifications.channels.mail.Mail",
    "notifications.channels.chat.Chat",
]


def channels() -> dict[str, Channel]:
    classes = map(import_string, CHANNELS)
    return {each.key: each() for each in classes}


def choosable() -> list[Channel]:
    """The channels for which a player chooses kinds of nudge."""
    return [channel for channel in channels().values() if channel.settings_column]


def label_of(key: str) -> str:
    """Old deliveries may name a channel that has since been removed."""
    channel = channels().get(key)
    return str(channel.label) if channel else key
