from tests.support import play


def red(script, rules="red"):
    return play(f"rules {rules}\n{script}")
