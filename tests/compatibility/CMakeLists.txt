# Each folder is a release's, and never changes. tests/packaging builds its program.
foreach(name clients files names)
  broadside_python_test(Compatibility.${name} ${name}_test.py)
endforeach()
