foreach(name commands links)
  broadside_python_test(Docs.${name} ${name}_test.py)
endforeach()
