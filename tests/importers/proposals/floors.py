def floor(record):
    """Each motion as its number, author, outcome and votes."""
    return [
        (motion.id, motion.by, motion.outcome, {vote.by: vote.choice for vote in motion.votes})
        for motion in sorted(record.motions, key=lambda motion: motion.id.zfill(9))
    ]


def tally_of(motion):
    tally = motion.division and motion.division.tally
    return tally and (tally.ayes, tally.nays)


def speeches(motion):
    return [(each.event.by, each.event.text) for each in motion.placed_events if each.event.type == "speech"]


def links(record):
    return [
        (entry.state.number, entry.motion.id, entry.link_inferred) for entry in record.entries if entry.motion
    ]


def motion_of(record, number):
    return next(motion for motion in record.motions if motion.id == number)
