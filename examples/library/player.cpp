// player [PORT]: takes a seat on the server of this machine, and puts the helm over.
#include <iostream>

#include <broadside/client.hpp>
#include <broadside/tcp_network.hpp>
#include <broadside/v1/broadside.pb.h>

int main(int argc, char** argv) try {
  using namespace broadside;
  const Address server{"127.0.0.1",
                       static_cast<std::uint16_t>(argc > 1 ? std::stoi(argv[1]) : 7400)};
  TcpNetwork network;
  bool is_done = false;
  Client client(network, server, "Ada", [&](const v1::ServerMessage& message) {
    if (message.has_joined()) {
      v1::Order order;
      order.mutable_steer()->set_rudder(1);
      client.give(order);
    } else if (message.has_order_result() || message.has_join_refused()) {
      std::cout << message.ShortDebugString() << '\n';
      is_done = true;
    }
  });
  client.play();

  while (!is_done && !client.end()) network.run_for(0.1);
  if (client.end()) throw std::runtime_error(*client.end());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
