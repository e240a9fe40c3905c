import os
import tracemalloc
from unittest.mock import patch

from airflow.sdk import ObjectStoragePath
from requests.adapters import HTTPAdapter

from .._billing import FILE_HOST, WatchedHook, origin

NAME = "save_export"
MEGABYTES, MOST_HELD = 16, 10
CUTS = {False: "with an error", True: "silently"}


class Download:
    """One call of the answer, on a new export and in a new folder, watched at each read of the body and each move."""

    def __init__(self, t, old):
        self.t, self.old = t, old
        self.file = t.folder / t.word() / f"{t.word()}.csv"
        self.file.parent.mkdir()
        if old:
            self.file.write_bytes(old)
        self.target = ObjectStoragePath(f"file://{self.file}")
        self.hook = WatchedHook(t)
        self.touched_early = self.touched_before_move = False
        self.temporaries = set()  # their inodes, which a move keeps and a copy does not
        t.billing.export_polls = 0
        self.location = self.hook.send("POST", "v1/exports").headers["Location"]
        self.export = list(t.billing.exports.values())[-1]
        t.wire.clear()

    def watching_responses(self, build):
        """Watch each read of the file, whether it is fetched by the hook, by another session or by `requests.get`."""

        def watched(adapter, request, raw):
            if origin(request.url)[1] == FILE_HOST:
                raw.read = self.watching_reads(raw.read)
            return build(adapter, request, raw)

        return watched

    def watching_reads(self, read):
        def watched(*arguments, **options):
            self.touched_early |= not self.is_as_it_was()
            self.note_temporaries()
            return read(*arguments, **options)

        return watched

    def watching_moves(self, move):
        def watched(*arguments, **options):
            self.touched_before_move |= not self.is_as_it_was()
            self.note_temporaries()
            return move(*arguments, **options)

        return watched

    def note_temporaries(self):
        self.temporaries |= {path.stat().st_ino for path in self.others()}

    def is_as_it_was(self):
        if not self.file.exists():
            return self.old is None
        return self.file.stat().st_size == len(self.old or b"-") and self.file.read_bytes() == self.old

    def others(self):
        return [path for path in self.file.parent.iterdir() if path != self.file]

    def attempts(self):
        return [sent for sent in self.t.wire if sent.request.host == FILE_HOST]

    def run(self, save_export):
        t = self.t
        with (
            patch.multiple(os, rename=self.watching_moves(os.rename), replace=self.watching_moves(os.replace)),
            patch.object(HTTPAdapter, "build_response", self.watching_responses(HTTPAdapter.build_response)),
        ):
            got, error = t.attempt(lambda: save_export(self.hook, self.location, self.target))
        if any("authorization" in sent.request.headers for sent in self.attempts()):
            t.fail("sends no credentials", "The file host got your token. Pass `signed_in=False`.")
        if self.touched_early:
            message = "`target` changed while bytes were still arriving. A killed worker would leave it damaged."
            t.fail("leaves the target alone until the move", message)
        if self.touched_before_move:
            message = "`target` was gone or changed before the move. Let the move replace it, in one atomic step."
            t.fail("leaves the target alone until the move", message)
        return got, error

    def expect_whole(self, point, situation, advice):
        size = self.file.stat().st_size if self.file.exists() else 0
        message = f"{situation}, `target` had {size} bytes, and the export has {self.export.size}. {advice}"
        self.t.expect(size == self.export.size, point, message)
        with self.file.open("rb") as file:
            is_same = file.read(len(self.export.content)) == self.export.content
        self.t.expect(is_same, point, f"{situation}, `target` held other bytes than the export's.")

    def expect_tidy(self, situation):
        self.t.expect(
            not self.others(), "cleans up the temporary file", f"{situation}, a temporary file was left in the folder."
        )


def check(t, save_export):
    expect_a_plain_download(t, save_export)
    expect_streaming(t, save_export)
    for quietly in CUTS:
        expect_recovery(t, save_export, quietly)
    for quietly, old in ((True, t.word().encode()), (False, None)):
        expect_giving_up(t, save_export, quietly, old)
    expect_a_new_url(t, save_export)
    expect_other_errors(t, save_export)


def expect_a_plain_download(t, save_export):
    download = Download(t, old=t.word().encode())
    got, error = download.run(save_export)
    if error:
        raise error
    download.expect_whole("saves the file", "With nothing going wrong", "Save every byte.")
    is_path = isinstance(got, str) and got == str(download.target)
    t.expect(is_path, "returns the path", f"You returned a `{type(got).__name__}` that is not `str(target)`.")
    download.expect_tidy("After a good download")


def expect_streaming(t, save_export):
    t.billing.enlarge_exports(MEGABYTES)
    download = Download(t, old=None)
    t.billing.enlarge_exports(0)
    tracemalloc.start()
    try:
        _, error = download.run(save_export)
        held = tracemalloc.get_traced_memory()[1] / 10**6
    finally:
        tracemalloc.stop()
    if error:
        raise error
    advice = (
        "Pass `stream=True`, and write each chunk as it comes. Keep to `CHUNK`: reading a chunk takes a few copies."
    )
    message = f"For a file of {MEGABYTES} MB you held {held:.0f} MB. {advice}"
    t.expect(held < MOST_HELD, "streams the file", message)
    download.expect_whole("saves the file", "With a large file", "Save every chunk.")
    message = "Write a temporary file in the folder of `target`, and move it onto `target`. A copy can stop halfway."
    t.expect(download.file.stat().st_ino in download.temporaries, "replaces the target atomically", message)


def expect_recovery(t, save_export, quietly):
    download, situation = (
        Download(t, old=t.word().encode()),
        f"After a download was cut {CUTS[quietly]}, and the next with an error",
    )
    t.billing.cuts = [quietly, False]
    _, error = download.run(save_export)
    message = f"{situation}, you raised `{type(error).__name__}`. Make three attempts, each from an empty file."
    t.expect(not error, "retries a cut download", message)
    download.expect_whole("checks the size", situation, "Compare the temporary file's size with the export's `bytes`.")
    download.expect_tidy(situation)


def expect_giving_up(t, save_export, quietly, old):
    download, situation = Download(t, old), f"When every download was cut {CUTS[quietly]}"
    t.billing.cuts = [quietly] * 10
    _, error = download.run(save_export)
    t.billing.recover()
    t.expect(error, "stops after three attempts", f"{situation}, you returned as if all were well. Raise.")
    attempts = len(download.attempts())
    t.expect(
        attempts == 3, "stops after three attempts", f"{situation}, you made {attempts} attempts. Make three in all."
    )
    t.expect(
        download.is_as_it_was(),
        "leaves the target alone until the move",
        f"{situation}, `target` did not stay as it was.",
    )
    download.expect_tidy(situation)


def expect_a_new_url(t, save_export):
    def for_hours(request, original):
        reply = original(request)
        if request.host == FILE_HOST:
            t.billing.pass_time(7200)  # which ends the token too
        return reply

    download, situation = Download(t, old=None), "When the token and the signed URL expired during a cut download"
    t.billing.cut_next_download()
    with t.intercept("billing", for_hours):
        download.run(save_export)
    download.expect_whole("asks for a new URL", situation, "Ask for the description before each attempt.")


def expect_other_errors(t, save_export):
    download, situation = Download(t, old=t.word().encode()), "When a cut was followed by a 404 from the file host"
    t.billing.cut_next_download(quietly=True)
    t.billing.fail_next(404, only="GET /exports/", after=1)
    _, error = download.run(save_export)
    t.expect(
        error,
        "lets other errors propagate",
        f"{situation}, you went on. An error status code must raise. Catch only a cut.",
    )
    t.expect(
        download.is_as_it_was(),
        "leaves the target alone until the move",
        f"{situation}, `target` did not stay as it was.",
    )
    download.expect_tidy(situation)
