"""A chat bot on the library. Each message is `USER: LINE`, here from standard input.

The user called GM runs the table, and any other plays the character with their name.

    python examples/chat_bot.py [CAMPAIGN]
"""

import sys

from woundbook import Refused, Table


def respond(table: Table, user: str, line: str) -> str:
    try:
        if user == "GM":
            return table.send(line, sender=user).text or "Done"
        return table.send(line, player=table.player(user), sender=user).text or "Done"
    except Refused as refusal:
        return str(refusal)


if __name__ == "__main__":
    with Table(*sys.argv[1:2]) as table:
        for message in sys.stdin:
            user, _, line = message.partition(":")
            print(f"to {user}: {respond(table, user.strip(), line)}", flush=True)
