"""Godot: the fields that a C# class exports, against what its scene gives them."""

from test_godot_changes import ChangeTest
from test_godot_scripts import scene

EMPTY = ["warning empty-reference loft.tscn:3"]
BEAM = '[node name="Beam" type="Label" parent="."]\n'


class Exports(ChangeTest):
    def setUp(self):
        super().setUp()
        self.g.write("Belfry.csproj", "<Project/>")
        self.g.write("loft.tscn", scene("Loft.cs", BEAM))
        self.g.edit("project.godot", 'Hours="*', 'Attic="res://loft.tscn"\nHours="*')

    def faults_of(self, members, field="[Export] private Label beam;"):
        self.g.write("Loft.cs", f"using Godot;\npublic partial class Loft : Node2D {{\n{field}\n{members}\n}}\n")
        return self.g.faults()

    def assign(self):
        self.g.write("loft.tscn", scene("Loft.cs", f'beam = NodePath("Beam")\n{BEAM}').replace(
            'type="Node2D"', 'type="Node2D" node_paths=PackedStringArray("beam")'))

    def test_what_the_code_does_with_the_field_decides(self):
        for code, expected in [("beam.Show();", EMPTY), ("this.beam!.Show();", EMPTY), ("Log(beam);", []),
                               ("beam?.Show();", []), ("if (beam != null) beam.Show();", []),
                               ("if (null == beam) return; beam.Show();", []), ("other.beam.Show();", []),
                               ("if (beam is null) return; beam.Show();", []), ("beam ??= new(); beam.Show();", []),
                               ("if (IsInstanceValid(beam)) beam.Show();", []), ("var beam = Make(); beam.Show();", []),
                               ("Make(out beam); beam.Show();", []), ("new Loft { beam = it }; beam.Show();", [])]:
            with self.subTest(code):
                self.assertEqual(self.faults_of(f"public override void _Ready() {{ {code} }}"), expected)

    def test_how_the_field_is_declared(self):
        for field, expected in [("[Export] public Label? beam { get; set; } = null!;", EMPTY),
                                ("[Export] public Label beam = new();", []), ("public Label beam;", []),
                                ("[Export] public Label beam { get => Find(); set { } }", []),
                                ("[Export] public Vector2 beam;", [])]:
            with self.subTest(field):
                self.assertEqual(self.faults_of("void Go() { beam.Show(); }", field), expected)

    def test_another_part_of_the_class_may_assign_it(self):
        self.g.write("Loft.More.cs", "public partial class Loft { void Find() { beam = Make(); } }")
        self.assertEqual(self.faults_of("void Go() { beam.Show(); }"), [])

    def test_if_some_scene_sets_it_only_a_use_on_every_path_counts(self):
        self.assign()
        self.g.write("full.tscn", self.g.read("loft.tscn"))
        self.g.write("loft.tscn", scene("Loft.cs", BEAM))
        for method, expected in [("override void _Ready() { if (a) { Go(); } beam.Show(); }", EMPTY),
                                 ("override void _Ready() { if (a) beam.Show(); }", []),
                                 ("override void _Ready() { if (a) { beam.Show(); } }", []),
                                 ("override void _Ready() { if (a) return; beam.Show(); }", []),
                                 ("override void _Ready() { } int Go() { beam.Show(); }", [])]:
            with self.subTest(method):
                self.assertEqual(self.faults_of(method), expected)

    def test_a_change_clears_it(self):
        self.assign()
        self.assertEqual(self.faults_of("void Go() { Log(beam); }"), [])
        self.g.commit()
        self.g.write("loft.tscn", scene("Loft.cs", BEAM))
        self.assertEqual((self.g.faults(), self.new_faults()), ([], EMPTY))

    def test_its_node_must_be_of_its_type(self):
        self.assign()
        self.assertEqual(self.faults_of("", "[Export] Control beam;"), [])
        self.assertEqual(self.faults_of("", "[Export] Button beam;"), ["warning type-mismatch loft.tscn:5"])
