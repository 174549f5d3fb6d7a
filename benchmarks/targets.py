"""Hold the measurements against the course's targets."""

from statistics import median

from .lessons import Run, Trial
from .markdown import heading, row
from .stopwatch import DELAYS, percentile

Verdict = tuple[str, str, str, bool]  # measure, target, result, and whether it is met


def of_lessons(runs: list[Run], trials: list[Trial], growth: dict[str, float]) -> list[Verdict]:
    verdicts = []
    jumps = {"by key": {t.name: t.jumps[0] for t in trials}}
    jumps["by a click"] = {t.name: [t.click[0]] for t in trials}
    for how, times in jumps.items():
        middle = median(ms for each in times.values() for ms in each)
        verdicts += [
            (f"Median first jump, {how}", "100 ms", f"{middle:.0f} ms", middle <= 100),
            _worst(f"First jump, {how}", {name: max(ms) for name, ms in times.items()}, 250, "ms"),
        ]
    rates, last = [t.rate[0] for t in trials], median(t.drag[0] for t in trials)
    found = f"median {median(rates):.1f}, least {min(rates):.1f}; {sum(r < 8 for r in rates)} under"
    verdicts += [
        ("Pictures a second in a first drag", "8", found, min(rates) >= 8),
        ("Median wait after a first drag", "150 ms", f"{last:.0f} ms", last <= 150),
        _worst("Wait after a first drag", {t.name: t.drag[0] for t in trials}, 150, "ms"),
    ]
    for delay in DELAYS:
        steps = [ms for trial in trials for ms in trial.steps[delay]]
        middle, tail = median(steps), percentile(steps, 0.95)
        quick = sum(ms <= 100 for ms in steps) / len(steps)
        where = _where(delay)
        verdicts += [
            (f"Median step, {where}", "50 ms", f"{middle:.0f} ms", middle <= 50),
            (f"Steps within 100 ms, {where}", "95%", f"{quick:.1%} of {len(steps)}", tail <= 100),
            _worst(f"A jump, {where}", {t.name: max(t.jumps[delay]) for t in trials}, 500, "ms"),
        ]
    waits = {trial.name: max(trial.wait.values()) for trial in trials}
    verdicts += [
        _worst("A cell run while frames are fetched", waits, 500, "ms"),
        _worst("Run All on one core", {r.lesson[:2]: r.seconds for r in runs}, 10, "s"),
        _worst("A wait with no progress bar", {r.lesson[:2]: r.silence for r in runs}, 2, "s"),
        _worst("A kernel, every slider swept", {r.lesson[:2]: r.peak_mb for r in runs}, 400, "MB"),
    ]
    if growth:
        verdicts.append(_worst("Growth when a cell is run ten times", growth, 10, "MB"))
    return verdicts


def of_recipe(ratios: dict[tuple[str, int], float]) -> list[Verdict]:
    verdicts = []
    for (name, delay), ratio in ratios.items():
        target = {"depth": 3, "A first jump": 2}.get(name, 10)
        measure = f"{name} against the usual recipe, {_where(delay)}"
        verdicts.append((measure, f"{target} times as fast", f"{ratio:.1f}", ratio >= target))
    return verdicts


def of_slow(step: float, wait: float) -> list[Verdict]:
    return [
        ("A step at 1 s a frame, after 10 s", "50 ms", f"{step:.0f} ms at worst", step <= 50),
        ("A cell's wait at 1 s a frame", "one frame", f"{wait:.0f} ms", wait <= 1200),
    ]


def report(verdicts: list[Verdict]) -> None:
    if verdicts:
        heading("Against the targets", "Measure", "Target", "Measured", "Met")
    for *cells, met in verdicts:
        row(*cells, "yes" if met else "**no**")


def _where(delay: int) -> str:
    return f"{delay} ms added" if delay else "local"


def _worst(measure: str, values: dict[str, float], limit: float, unit: str) -> Verdict:
    name = max(values, key=values.__getitem__)
    over = sum(value > limit for value in values.values())
    result = f"{values[name]:.{unit != 'ms':d}f} {unit} at worst ({name})"
    if over:
        result += f"; {over} of {len(values)} over"
    return measure, f"{limit} {unit}", result, not over
