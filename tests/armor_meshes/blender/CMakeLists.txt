# These need Blender 3.4 or later, and NumPy for its glTF exporter.
broadside_python_test(Blender.operators operators_test.py)
set_tests_properties(Blender.operators PROPERTIES SKIP_RETURN_CODE 77)

# Python cannot load a library that has a sanitizer in it.
if(NOT BROADSIDE_SANITIZE)
  broadside_python_test(Blender.cruiser cruiser_test.py)
  set_tests_properties(Blender.cruiser PROPERTIES SKIP_RETURN_CODE 77)
  set_property(TEST Blender.cruiser APPEND PROPERTY
               ENVIRONMENT BROADSIDE_LIBRARY=$<TARGET_FILE:broadside_c>)
endif()
