"""Content names match in any case in the config, in tokens and in requests."""

import unittest

from broadside import Client, v1
from program_fixture import TIMEOUT_S, ProgramTest


class AnyCase(ProgramTest):
    def test_the_config_a_token_and_a_match(self):
        self.write("secret", "s" * 32)
        self.write("server.toml", """content_dir = 'content'
            access.secret_file = 'secret'
            match = { map = 'Pond', rules = 'Arcade', ships = ['IOWA', 'Fletcher'] }""")
        server = self.serve()
        token = self.run_program(
            "token", "--secret-file", "secret", "--player", "ada", "--ship-class", "FLETCHER"
        ).stdout.strip()
        client = self.enterContext(Client(port=server.port, token=token, timeout_s=TIMEOUT_S))
        match = client.join(ship_class="Fletcher")
        self.assertEqual(match.roster[match.joined.ship_id].ship_class, "fletcher")

        order_id = client.give(v1.Fire(shell_type="Fletcher_HE", aim_point_m=v1.Vec3()))
        results = (result for update in client.updates() for result in update.results)
        result = next(result for result in results if result.order_id == order_id)
        self.assertNotEqual(result.refusal, v1.REFUSAL_UNKNOWN_SHELL_TYPE)

    def test_a_new_match(self):
        client = self.connect(self.serve())
        client.create_match(v1.CreateMatch(map_name="Open_Sea", rules="Historical"))
        [match] = client.list_matches()
        self.assertEqual((match.map_name, match.rules), ("open_sea", "historical"))

    def test_queries_keep_the_constants_of_the_server(self):
        self.configure("match.constants.citadel_share = 0.5")
        client = self.connect(self.serve())
        self.assertEqual(client.armor("Fletcher"), client.armor("fletcher"))
        self.assertEqual(client.land("ARCHIPELAGO"), client.land("archipelago"))

        engagement = v1.Engagement(
            shell_type="Iowa_AP", ship_class="Iowa", rules="Arcade", range_m=15000
        )
        shot = client.ask(v1.ShotQuery(engagement=engagement, ship_aim_m=v1.Vec3(x=-16, y=1))).shot
        self.assertIn(13500 / 2, [step.event.damage_dealt.amount for step in shot.steps])


if __name__ == "__main__":
    unittest.main()
