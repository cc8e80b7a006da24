broadside_part(auth
  SOURCES secret.cpp token.cpp
  PUBLIC broadside::wire
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
