broadside_test(net
  SOURCES http_test.cpp net_test.cpp ports_test.cpp proxies_test.cpp raw_client.cpp
  LIBRARIES broadside::net broadside::proto OpenSSL::SSL)
