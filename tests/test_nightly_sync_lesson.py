"""Lesson 14 stays true for a learner who reuses its hooks, or who has already run a sync."""

import pytest

import kernels
from hooklab import catalog
from hooklab.checking import judge
from lesson_cells import run


def test_a_hook_that_renewed_its_credentials_is_not_blamed_for_another_error(lab):
    from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook

    amplitude = AmplitudeTaxonomyHook("amplitude")
    amplitude.list_event_types()  # it now holds the lesson's credentials

    def sync(data_source_id):
        return amplitude.list_event_types()[0]["misspelt"]

    verdict = judge.judge(catalog.exercise("sync-plan"), sync)
    assert [sent.reply.status for sent in verdict.wire] == [403, 200]
    assert "KeyError: 'misspelt'" in verdict.message and "credentials" not in verdict.message


@pytest.mark.e2e
def test_the_bad_night_takes_two_tries_after_the_learners_own_sync(user_environment, tmp_path):
    with kernels.started(tmp_path, user_environment) as kernel:
        run(kernel, "14", "hooklab.lesson", 'NotionHook("notion")\nplan_id', "ingest", "def compare", "def differences")
        run(kernel, "14", "AIRFLOW_VAR_", "def make_differences")
        kernel.run(catalog.exercise("sync-plan").solution + "\nsync(plan_id)")
        assert kernel.run("differences()") == "{}"
        assert "success, 2 tries" in run(kernel, "14", "lab.notion.fail_next(429")
        assert kernel.run("differences()") == "{}"
