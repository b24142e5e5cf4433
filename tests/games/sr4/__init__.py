from tests.support import play


def sr4(script, rules="", **options):
    """A table with Sam, whose tracks are both 10 boxes and who survives 4 of overflow."""
    return play(f"rules sr4 {rules}\nadd Sam body=4 willpower=4\n{script}", **options)


def asked(table, line):
    """Who is asked for what by a line, which is then cancelled."""
    prompt = table.send(line).prompt
    table.send("cancel")
    return prompt.owner_name, prompt.purpose, prompt.dice


def rolled(table, line):
    """The pools that a line rolls, when everybody's dice are asked for."""
    table.asks = True
    table.send("dice all real; dice real")
    pools, prompt = [], table.send(line).prompt
    while prompt is not None:
        pools.append(prompt.dice)
        prompt = table.answer([7] if prompt.takes_total else "hits=0").prompt
    table.asks = False
    return pools
