"""The audit from end to end: classify the clean run, plan the scenarios, play them, and judge each point."""

from collections.abc import Callable

from hooklab_audit import operations
from hooklab_audit.cassette import Recording
from hooklab_audit.faults import faults_for
from hooklab_audit.points import POINTS, CannotJudge, Check, Fails, NothingToTry, Survey
from hooklab_audit.profile import Profile
from hooklab_audit.report import Point, Report, Requests
from hooklab_audit.run import Run, Scenario
from hooklab_harness.secrets import mask

Play = Callable[[Survey, list[Scenario]], list[Run]]
SHOWN = 3  # exchanges of a failure


def survey_of(recording: Recording, baseline: Run, profile: Profile) -> Survey:
    found = operations.classify(recording, baseline, profile)
    return Survey(baseline, found, operations.sample(found), faults_for(profile), profile)


def examine(survey: Survey, play: Play) -> Report:
    plans = {check.id: check.plan(survey) for check in POINTS if check.id not in survey.profile.waive}
    scenarios = list(dict.fromkeys(scenario for plan in plans.values() for scenario in plan))
    runs = dict(zip(scenarios, play(survey, scenarios), strict=True))
    points = [
        judged(check, survey, [runs[scenario] for scenario in plans[check.id]])
        if check.id in plans
        else Point(check.id, "not tried", "Waived.")
        for check in POINTS
    ]
    return Report(points, [_summary(group, survey) for group in operations.groups(survey.operations)])


def judged(check: Check, survey: Survey, runs: list[Run]) -> Point:
    tried = list(dict.fromkeys(run.scenario.fault for run in runs if run.scenario and run.met_its_fault))
    try:
        why = check.judge(survey, runs)
        if check.needs_faults:
            _require_faults_met(runs)
        return Point(check.id, "holds", why, tried)
    except NothingToTry as reason:
        return Point(check.id, "not tried", str(reason))
    except CannotJudge as reason:
        return Point(check.id, "not tried", f"{reason} To accept that, waive the point.", is_open=True)
    except Fails as failure:
        lines = [failure.sentence, *_exchanges(failure), f"The fix is in hooklab's lesson {check.lesson}."]
        return Point(check.id, "fails", "\n".join(lines))


def _require_faults_met(runs: list[Run]) -> None:
    for run in runs:
        if not run.met_its_fault:
            raise CannotJudge(f"The audit did not see the job meet a fault ({run.scenario}). {run.ending}")


def _exchanges(failure: Fails) -> list[str]:
    run = failure.run
    start = (run.first_fault or 0) if failure.position is None else failure.position
    lines = [f"{each.request.method} {each.request.url[:150]} → {each.outcome}" for each in run.shown(start, SHOWN)]
    if (more := len(run.attempts) - start - SHOWN) > 0:
        lines.append(f"… and {more} more")
    return [*lines, run.ending]


def _summary(group: list[operations.Operation], survey: Survey) -> Requests:
    sampled = {each.position for each in survey.sampled}
    line = mask(group[0].line, survey.baseline.credentials | survey.baseline.signatures)
    return Requests(line, group[0].description, len(group), sum(each.position in sampled for each in group))
