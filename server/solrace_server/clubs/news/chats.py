"""News as a message for Discord, Slack or Telegram, in which a name pings and formats nothing.

The sentences of the catalogue hold no markup, so only names have to be made harmless.
"""

import html
import re
from collections.abc import Callable

import msgspec

from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.hooks import HookKind
from solrace_server.clubs.news.client import Post
from solrace_server.clubs.news.wording import Wording
from solrace_server.store.stored_hooks import Destination

_DISCORD_LENGTH = 2000
_SLACK_LENGTH = 3000
_TELEGRAM_LENGTH = 4096

# No service finds markup, a mention, a command or a link in a name like this. Any other is set as
# code, because escaping would not keep Discord and Telegram from making a link of an address.
_PLAIN_NAME = re.compile(r"[^\W_](?:[^\W_]|[ ,'’!?-])*")
_WORD_JOINER = "\u2060"


def chat_post(to: Destination, news: api.News) -> Post:
    return Post(to.url, msgspec.json.encode(_MESSAGES[to.kind](to, news)))


def _discord(to: Destination, news: api.News) -> object:
    def quote(name: str) -> str:
        return name if _PLAIN_NAME.fullmatch(name) else "`{}`".format(name.replace("`", "'"))

    text = _fitted(Wording(news, quote).lines(), news.url, _DISCORD_LENGTH)
    return {"content": f"{text}\n{news.url}", "allowed_mentions": {"parse": []}}


def _slack(to: Destination, news: api.News) -> object:
    """Slack looks for nothing in rich text. `text` is what a notification shows."""
    lines = Wording(news, str).lines()
    elements = [
        {"type": "text", "text": _fitted(lines, news.url, _SLACK_LENGTH) + "\n"},
        {"type": "link", "url": news.url},
    ]
    section = {"type": "rich_text_section", "elements": elements}
    return {
        "blocks": [{"type": "rich_text", "elements": [section]}],
        "text": _escaped(lines[0]),
        "mrkdwn": False,
        "parse": "none",
    }


def _telegram(to: Destination, news: api.News) -> object:
    def quote(name: str) -> str:
        return name if _PLAIN_NAME.fullmatch(name) else f"<code>{_escaped(name)}</code>"

    link = html.escape(news.url, quote=False)
    text = _fitted(Wording(news, quote).lines(), link, _TELEGRAM_LENGTH)
    topic = {"message_thread_id": to.topic} if to.topic else {}
    return {
        "chat_id": to.chat,
        **topic,
        "text": f"{text}\n{link}",
        "parse_mode": "HTML",
        "link_preview_options": {"url": news.url},
    }


def _escaped(text: str) -> str:
    """Neither service has a switch that forbids mentions, so an @ is parted from its word."""
    return html.escape(text, quote=False).replace("@", f"@{_WORD_JOINER}")


def _fitted(lines: list[str], link: str, most: int) -> str:
    """As many whole lines as leave room for the link. An emoji counts as two characters."""
    while len(lines) > 1 and len("\n".join([*lines, link]).encode("utf-16-le")) > 2 * most:
        lines = lines[:-1]
    return "\n".join(lines)


_MESSAGES: dict[str, Callable[[Destination, api.News], object]] = {
    HookKind.DISCORD: _discord,
    HookKind.SLACK: _slack,
    HookKind.TELEGRAM: _telegram,
}
