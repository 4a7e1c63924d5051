"""The hook's cache changes no answer. $GAME names a Unity project to try in place of the fixtures."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

from repositories import HOOK, Repository, RepositoryTest
from support import pointer
from unity_edits import GUID, Editing, FieldEditing
from unity_support import HEAD, add, guid

SEED = int(os.environ.get("SEED", "1"))
STEPS = int(os.environ.get("STEPS", "25"))
GAMES = [os.environ["GAME"]] if "GAME" in os.environ else ["unity/healthy", "unity/scripted", "unity/animated"]
CONFIGS = ["rules: { unused-asset: off }", "ignore: [{ rule: missing-asset }]", "exclude: [Assets/Art/**]",
           "rules: { unused-asset: warning }", "keep: [Assets/**]"]
LAMP = "Assets/Prefabs/Lamp.prefab"


class CachingRepository(Repository):
    @property
    def home(self):
        return self.root.parent / "cache"

    def cache_files(self):
        return sorted(self.home.glob("assetlint/hook/*"))

    def hook(self, *arguments):
        done = self.run("check", *HOOK, *arguments, env={"XDG_CACHE_HOME": str(self.home)})
        return done.returncode, done.stdout, done.stderr

    def traced_hook(self, *arguments):
        """Also says whether the cache answered: only a whole check has git look at the disk."""
        done, commands = self.run_traced("check", *HOOK, *arguments, XDG_CACHE_HOME=str(self.home))
        assert "ls-files" in commands, (commands, done)
        return (done.returncode, done.stdout, done.stderr), "diff-files" not in commands


class Meddler(Editing):
    def edit(self):
        path = self.any_path()
        if (self.game.root / path).exists():
            text = self.game.read(path)
            start, end, new = self.splice(text)
            self.game.write(path, text[:start] + new + text[end:])

    def copy(self):
        path = self.dice.choice(self.assets)
        stem, _, suffix = path.rpartition(".")
        if (self.game.root / path).exists() and (self.game.root / f"{path}.meta").exists():
            self.game.write(f"{stem}2.{suffix}", self.game.read(path))
            self.game.write(f"{stem}2.{suffix}.meta", GUID.sub(self.new_guid(), self.game.read(f"{path}.meta"), 1))

    def remove(self):
        (self.game.root / self.any_path()).unlink(missing_ok=True)

    def configure(self):
        self.game.write("assetlint.yaml", self.dice.choice(CONFIGS))

    def commit_unchecked(self):
        self.edit()
        self.game.commit()

    def switch_branch(self):
        self.game.commit()
        commit = self.dice.choice(self.game.git("rev-list", "HEAD").split()[-3:])
        self.game.git("checkout", "-B", f"branch{self.dice.randrange(3)}", commit)

    def change(self):
        changes = [self.edit, self.copy, self.commit_unchecked, self.remove, self.configure, self.switch_branch]
        self.dice.choices(changes, [30, 4, 4, 1, 1, 3])[0]()


class Cache(RepositoryTest):
    def committed(self, fixture="unity/healthy"):
        game = CachingRepository(self.repository(fixture).root)
        game.commit()
        return game

    def cached(self):
        """With one harmless change staged, which the cache has not seen."""
        game = self.committed()
        game.hook()
        game.edit(LAMP, "m_Name: Lamp", "m_Name: Lantern")
        game.stage()
        return game

    def assert_same(self, game, *arguments):
        answer, is_from_cache = game.traced_hook(*arguments)
        self.assertEqual(answer, game.hook("--no-cache", *arguments), game.git("diff", "--cached"))
        return is_from_cache

    def test_after_any_series_of_changes(self):
        for fixture in GAMES:
            with self.subTest(fixture, seed=SEED):
                game = self.committed(fixture)
                meddler = Meddler(game, random.Random(f"{SEED} {fixture}"))
                from_cache = 0
                for step in range(STEPS):
                    meddler.change()
                    game.stage()
                    from_cache += self.assert_same(game, "--format", ["json", "text"][step % 2])
                    if meddler.dice.random() < 0.7:
                        game.commit()
                    else:
                        game.git("reset", "--hard")
                self.assertGreater(from_cache, 0)

    def test_after_any_series_of_changes_to_fields_and_their_uses(self):
        game = self.committed()
        editing = FieldEditing(game, random.Random(SEED))
        game.commit()
        from_cache = 0
        for _ in range(2 * STEPS):
            editing.change()
            game.stage()
            from_cache += self.assert_same(game)
            game.commit()
        self.assertGreater(from_cache, 0)

    def test_an_empty_override_that_passes_to_another_class_is_found(self):
        game = self.committed()
        editing = FieldEditing(game, random.Random(1))
        for name in editing.CLASSES:
            game.write(f"{editing.FOLDER}/{name}.cs", f"class {name} : MonoBehaviour {{ public GameObject key; }}\n")
            game.write(f"{editing.FOLDER}/{name}Row.prefab", HEAD)
        for name in ("Door", "Lock"):
            game.commit()
            game.hook()
            prefab = guid(f"{editing.FOLDER}/{name}.prefab")
            game.write(f"{editing.FOLDER}/DoorRow.prefab",
                       f"{HEAD}--- !u!1001 &64\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n"
                       f"    - target: {{fileID: 2, guid: {prefab}, type: 3}}\n      propertyPath: key\n"
                       "      value: \n      objectReference: {fileID: 0}\n"
                       f"  m_SourcePrefab: {{fileID: 100100000, guid: {prefab}, type: 3}}\n")
            game.stage()
            self.assertIn(f"'{name}' never tests it", game.hook()[1])

    def test_it_answers_for_one_quiet_commit_after_another(self):
        game = self.cached()
        for name in ("Torch", "Candle"):
            self.assertTrue(self.assert_same(game))
            game.commit()
            game.edit(LAMP, "m_Name: ", f"m_Name: {name}")
            game.stage()

    def test_classes_of_one_name_in_many_namespaces_are_left_unread(self):
        game = self.committed("unity/scripted")
        for number in range(400):
            add(game, f"Assets/Gun{number}.cs", f"namespace Mod{number} {{ class Gun {{ public int shots; }} }}\n")
        game.commit()
        game.hook()
        game.edit("Assets/Gun.prefab", "m_Name: ", "m_Name: Old")
        game.stage()
        self.assertTrue(self.assert_same(game))

    def test_it_answers_for_one_new_method_after_another(self):
        game = self.committed("unity/scripted")
        game.hook()
        for name in ("Aim", "Reload"):
            game.edit("Assets/Gun.cs", "public void Leave", f"void {name}() {{}}\n        public void Leave")
            game.stage()
            self.assertTrue(self.assert_same(game), name)
            game.commit()

    def test_it_catches_up_with_commits_that_it_did_not_see(self):
        game = self.cached()
        game.commit()
        self.assertTrue(self.assert_same(game))

    def test_a_fault_in_a_file_that_did_not_change_is_found(self):
        game = self.committed("unity/scripted")
        game.hook()
        game.write("Assets/Gun.cs", "using UnityEngine;\npublic class Gun {}\n")
        game.stage()
        self.assertFalse(self.assert_same(game))
        self.assertIn("Gun.prefab", game.hook()[1])

    def test_lfs_content_that_arrives_is_noticed(self):
        game = self.committed()
        content = game.read(LAMP)
        game.write(LAMP, pointer(len(content)))
        game.commit()
        game.hook()
        self.assertTrue(self.assert_same(game))
        game.write(LAMP, content)
        self.assertFalse(self.assert_same(game))

    def test_a_damaged_or_foreign_file_changes_no_answer(self):
        game, other = self.cached(), self.cached()
        [file] = game.cache_files()
        whole = file.read_bytes()
        flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:] for at in (0, len(whole) - 40, len(whole) - 1)]
        for content in (b"", whole[:7], whole[:-1], whole + b"\0", other.cache_files()[0].read_bytes(), *flipped):
            file.write_bytes(content)
            self.assertFalse(self.assert_same(game))
            self.assertTrue(self.assert_same(game))

    def test_a_place_that_cannot_be_written_changes_no_answer(self):
        game = self.cached()
        shutil.rmtree(game.home)
        game.home.write_text("a file")
        self.assertFalse(self.assert_same(game))
        self.assertFalse(self.assert_same(game))

    def test_it_never_lies_in_the_project(self):
        game = self.committed()
        game.run("check", *HOOK, env={"XDG_CACHE_HOME": str(game.root / "Temp/cache")})
        self.assertFalse((game.root / "Temp").exists())

    def test_no_cache_writes_none(self):
        game = self.committed()
        game.hook("--no-cache")
        self.assertFalse(game.home.exists())

    def test_a_full_folder_is_emptied_of_caches_alone(self):
        game = self.cached()
        [own] = game.cache_files()
        for name in ("notes.txt", *(f"{number:016x}.cache" for number in range(32))):
            own.with_name(name).write_text("x")
        game.hook()
        self.assertEqual(game.cache_files(), [own, own.with_name("notes.txt")])

    def test_runs_at_once(self):
        game = self.cached()
        with ThreadPoolExecutor(4) as pool:
            answers = set(pool.map(lambda _: game.hook(), range(8)))
        self.assertEqual(answers, {game.hook("--no-cache")})
        self.assertEqual(len(game.cache_files()), 1)
        self.assertTrue(self.assert_same(game))
