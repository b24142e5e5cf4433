"""Two rule sets side by side: what changed, and what is within the noise."""

from math import hypot
from statistics import NormalDist

from msgspec import Struct

from woundbook.playtest.results.report import AVERAGES, MEASURES, Estimate, Report, subject, written


class Change(Struct, frozen=True):
    """The members of a mob are averaged."""

    who: str
    measure: str
    before: Estimate
    after: Estimate
    beyond_noise: bool

    def __str__(self) -> str:
        before, after = self.before.value, self.after.value
        was, now = (written(self.measure, value) for value in (before, after))
        if was == now:
            style = ".2f" if self.measure in AVERAGES else ".3%"
            was, now = format(before, style), format(after, style)
        verb = "up" if after > before else "down"
        ratio, how = after / before if before else 0, ""
        if ratio >= 1.25 and self.before.low > 0.75 * before:
            how = f" ({ratio:.1f} times as {'long' if self.measure in AVERAGES else 'likely'})"
        return f"{subject(self.who, self.measure)} goes {verb} from {was} to {now}{how}."


class Comparison(Struct, frozen=True):
    base: Report
    against: Report
    changes: tuple[Change, ...]

    def in_words(self) -> list[str]:
        real = [str(change) for change in self.changes if change.beyond_noise]
        if not real:
            return [f"Nothing changed by more than the noise of {self.base.fights:,} fights."]
        noise: dict[str, list[str]] = {}
        for change in self.changes:
            if not change.beyond_noise:
                noise.setdefault(MEASURES[change.measure], []).append(change.who)
        same = [f"{what} ({', '.join(who)})" if any(who) else what for what, who in noise.items()]
        return real + [f"Within the noise: {'; '.join(same)}."] * bool(same)


def compared(base: Report, against: Report) -> Comparison:
    before, after = ({f.key: f for f in report.figures_by_mob()} for report in (base, against))
    pairs = [(figure, after[key].estimate) for key, figure in before.items() if key in after]
    # Among dozens of figures, some would pass a 95% test by luck. So they share its 5%.
    enough = NormalDist().inv_cdf(1 - 0.025 / len(pairs))
    changes = []
    for figure, new in pairs:
        old = figure.estimate
        real = abs(new.value - old.value) > enough * hypot(old.error, new.error)
        changes.append(Change(figure.who, figure.measure, old, new, real))
    return Comparison(base, against, tuple(changes))
