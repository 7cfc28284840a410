"""Importing a long mailing list, of which every message is about a proposal and so is kept."""

import datetime
import random
from email.utils import format_datetime

from tests.benchmarks.measuring import MB, TIMES, report, statutebook

THREAD = 50
PEOPLE = ["Ann Oak", "Bob Elm", "Cy Ash", "Dee Fir", "Eve Yew", "Flo Box"]


def mail(scratch):
    (scratch / "rules").mkdir()
    (scratch / "rules" / "2000-01-01.md").write_text("# Rule 101\n\nObey.\n\n# Rule 102\n\nVote.\n")
    tenth, whole = (
        statutebook(
            scratch / f"{count}",
            "import",
            "files",
            scratch / "rules",
            "--proposals",
            _mbox(scratch, count),
            "-o",
            "game",
        )
        for count in (10_000, 100_000)
    )
    report(
        f"An mbox of 100,000 messages ({whole.seconds:.0f} s), over 10,000",
        whole.seconds / tenth.seconds,
        TIMES,
        at_most=11,
    )
    report("Its memory", whole.megabytes, MB, at_most=500)


def _mbox(scratch, count):
    chance, path, said = random.Random(1), scratch / f"{count}.mbox", ""
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(3, 8))) for _ in range(400)]
    with path.open("w") as file:
        for index in range(count):
            number, place = divmod(index, THREAD)
            name, quoted = (
                chance.choice(PEOPLE),
                "".join(f"> {line}\n" for line in said.splitlines()) * bool(place),
            )
            said = "\n".join(" ".join(chance.choices(words, k=11)) for _ in range(4)) + "."
            ending = (
                f"Proposal {301 + number} has passed."
                if place == THREAD - 1
                else "I vote yes." * (place % 7 == 1)
            )
            time = datetime.datetime(2000, 1, 2, tzinfo=datetime.UTC) + datetime.timedelta(hours=index)
            file.write(
                f"From list@example.org {time.ctime()}\nFrom: {name} <{name[:3]}@example.org>\nTo: list@example.org\n"
                f"Subject: {'Re: ' * bool(place)}[nomic] Proposal {301 + number}: Hats\nDate: {format_datetime(time)}\n"
                f"Message-ID: <{index}@example.org>\nIn-Reply-To: <{index - bool(place)}@example.org>\n\n"
                f"{quoted}\n{said}\n\n{ending}\n\n-- \n{name}\n\n"
            )
    return path
