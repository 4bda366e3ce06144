"""The command that leads back to a kept seat, which is printed once the screen is gone."""

import shlex

from solrace_cli.files.profile import Player
from solrace_cli.tui.room.screen import RoomScreen
from solrace_cli.wording.command import command_name
from solrace_protocol.links import ChallengeLink
from solrace_protocol.messages.tables import PlayerState


def how_to_return(
    room: RoomScreen, name: str | None, player: Player | None, *, hosting: bool
) -> str:
    """`name` is the value of --name, and `player` is who was in the room."""
    client, target, attempt = room.client, room.target, room.client.room.attempt
    if room.alone and not attempt:
        words = ["play", *([] if target.embedded else ["--server", target.url])]
        if name:
            words += ["--name", name]
        return room.ui.say("term.put_down_told", command=shlex.join([command_name(), *words]))
    if hosting:
        words = ["host", *(["--lan"] if client.reachable else [])]
    else:
        how = "watch" if client.watching else "join"
        page = attempt and ChallengeLink(client.public_server, attempt.challenge)
        words = [how, str(page or client.invitation)]
        if player:
            # The invitation may name another address than the one that was used.
            at_invitation = player.id in {p.id for p in room.profile.players(client.public_server)}
            server = client.public_server if at_invitation else target.key
            words += ["--name", room.profile.label(server, player)]
    is_out = client.situation.state in (PlayerState.ELIMINATED, PlayerState.DISQUALIFIED)
    key = "term.come_back" if hosting or client.watching or is_out else "print.come_back"
    key = "term.clock_runs_on" if attempt else key
    return room.ui.say(key, command=shlex.join([command_name(), *words]))
