broadside_python_test(Godot.generated generated_test.py)

# These need Godot 4, which scripts/tools/godot installs.
foreach(name client conformance sample warnings)
  broadside_python_test(Godot.${name} ${name}_test.py)
  set_tests_properties(Godot.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
