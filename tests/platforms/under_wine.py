"""Runs an end-to-end module as unittest does, less the tests that the Windows program cannot pass under wine."""

import fnmatch
import io
import os
import sys
import tempfile
import unittest

SKIPS = {
    "wine shows a symbolic link to a file as the file, and cannot read one to a folder": """
        check_options.*link_is_followed* files.*nothing_outside_the_tree* mv.*nothing_is_overwritten_even*
        mv.*file_behind_a_link* policy.*test_copies sosage.*section_may_be_a_link explain.*each_example*
        unread.*takes_a_links_target* unread.*dangling_link* unread.*content_that_is_needed*
        unread.*link_into_an_absent*
        git_trees.*none_behind_a_link godot.*linked_folder_is_part* unity.*linked_folder_holds*""",
    "wine shows a named pipe as a file": "files.*pipe_is_never_opened",
    "wine makes no file executable, and the shell of git's Windows port hangs there, so no hook can run": """
        hook.Commits.* hook.*a_hook_that_* hook.*committed_program* hook.*hooks_path_is_honoured*
        git_trees.*hook_compares_the_real_images* git_trees.*recorded_commit_counts
        git_unread_base.*hook_reads_both* git_unread_base.*merge_goes_through* git_unread_base.*merge_that_breaks*
        git_unread_base.*only_a_missing_version* mv.*line_ends_marks_and_modes*""",
    "wine cannot preload a Linux library into the program, or run a shell script in git's place": """
        edit_safety.Mishaps.* git_trees.*git_that_dies_midway*""",
    "wine cannot open a name that Windows forbids": """
        formats.Formats.* files.*names_stay_text init.*odd_names_stay_text queries.*names_stay_text*
        lsp_navigation.*name_cannot_become_markup git_trees.*the_index_and_a_commit_of_one_content*
        mv.*move_that_would_add_a_finding""",
    "wine gives Linux's editors and scripts a path on the drive Z:, which they cannot open": """
        editor_plugins.* lsp_neovim.* lsp_navigation.*size_users_and_preview folder_base.*hook_in_the_manual""",
    "wine cannot see a Linux process": "lsp_protocol.*ends_with_the_process_of_its_client",
    "wine's console writes escapes of its own": "progress.*shows_a_line_and_wipes_it",
    "wine has no sh for a suggested command, which test_windows.py tries in cmd and PowerShell": """
        git_trace.*exists_only_on_your_machine git_trees.*branch_in_the_command* unity_policy.*forgotten_add
        git_trees.*file_that_is_not_committed_in_it""",
    "wine's PATH does not follow the test's": """
        fix_safety.*when_git_is_absent_or_refuses git_trees.*not_judged_without_git git_trees.*no_git_no_repository*
        git_trust.*git_in_the_working_folder*""",
    "wine reports changes on disk late, and not those in every folder": """
        lsp_navigation.*long_list_is_cut* lsp_property.*after_any_edits""",
}


def each_test(suite):
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


def run(module):
    """Returns whether the tests passed, and their report."""
    suite = unittest.defaultTestLoader.loadTestsFromName(module)
    for test in each_test(suite):
        # Wine remembers the inode of each inner folder that it has ever watched, and does not watch a new folder
        # that reuses the number. So a server's games stay in the folder KEPT_GAMES.
        if module.startswith("test_lsp"):
            test.scratch_folder = lambda: tempfile.mkdtemp(dir=os.environ["KEPT_GAMES"])
        for reason, patterns in SKIPS.items():
            if any(fnmatch.fnmatch(test.id(), f"test_{pattern}") for pattern in patterns.split()):
                test.setUp = lambda test=test, reason=reason: test.skipTest(reason)
    report = io.StringIO()
    return unittest.TextTestRunner(report).run(suite).wasSuccessful(), report.getvalue()


def main(module):
    has_passed, report = run(module)
    # Half a second after a program has ended, wine kills what is left of its process. On a busy machine that
    # can come before the exit status is out, and says nothing about the program.
    if "status -9" in report:
        has_passed, report = run(module)
    print(report, file=sys.stderr)
    return not has_passed


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    sys.exit(main(sys.argv[1]))
