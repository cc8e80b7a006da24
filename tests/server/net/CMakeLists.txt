broadside_test(net
  SOURCES caller.cpp http_test.cpp net_test.cpp ports_test.cpp proxies_test.cpp
  LIBRARIES broadside::net broadside::proto OpenSSL::SSL)
