"""`solrace` with its fencing cut out, to show that the drill's checker can fail.

A node that has lost a room goes on writing to it, and is never told.
"""

from solrace_cli.commands import main
from solrace_server.store import scripts


def _rewritten(script: str, old: str, new: str) -> str:
    if script.count(old) != 1:
        raise SystemExit(f"The store's script no longer says “{old}”. Update {__file__}.")
    return script.replace(old, new)


if __name__ == "__main__":
    scripts.APPEND = _rewritten(scripts.APPEND, "if is_fenced_off then", "if false then")
    scripts.APPEND = _rewritten(
        scripts.APPEND, "if length == expected then", "if length == expected or expected > 0 then"
    )
    scripts.BEAT = _rewritten(scripts.BEAT, "return {lost, ", "return {{}, ")
    main()
