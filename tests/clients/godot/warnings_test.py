"""Godot compiles every script with its warnings as errors."""

from godot_fixture import GodotTest, main

WARNINGS = """
    assert_always_false assert_always_true confusable_capture_reassignment
    confusable_local_declaration confusable_local_usage enum_variable_without_default
    incompatible_ternary int_as_enum_without_cast int_as_enum_without_match integer_division
    narrowing_conversion redundant_await shadowed_global_identifier shadowed_variable
    shadowed_variable_base_class standalone_expression standalone_ternary static_called_on_instance
    unassigned_variable unreachable_code unreachable_pattern unsafe_cast unsafe_method_access
    unsafe_property_access unsafe_void_return untyped_declaration unused_local_constant
    unused_parameter unused_private_class_variable unused_signal unused_variable""".split()


class Warnings(GodotTest):
    @classmethod
    def prepare(cls):
        # Add-ons are exempt by default, under one setting up to Godot 4.5 and another after that.
        settings = [f"{name}=2" for name in WARNINGS]
        settings += ["exclude_addons=false", 'directory_rules={"res://addons": 1}']
        with open(cls.project / "project.godot", "a") as file:
            file.write("[debug]\n" + "".join(f"gdscript/warnings/{each}\n" for each in settings))
        # The add-on must compile beside a game's own classes of such names.
        for name in "Turret", "Map", "Phase", "Ship", "Event":
            (cls.project / f"{name}.gd").write_text(f"class_name {name}\nextends Node\n")

    def test_no_script_has_one(self):
        output = self.run_script("lint", "compile", "res://")
        self.assertEqual(output.count("compiled "), len(list(self.project.rglob("*.gd"))))

    def test_one_in_the_addon_is_found(self):
        file = self.project / "addons/broadside/untyped.gd"
        file.write_text("var untyped = 1\n")
        self.addCleanup(file.unlink)
        with self.assertRaisesRegex(AssertionError, "has no static type"):
            self.run_script("lint", "compile", "res://addons")


if __name__ == "__main__":
    main()
