"""The add-on's decoders against the transcripts, with Google's Protobuf as the judge."""

import re
import struct

from broadside import v1
from broadside.arcs import skip_position_m
from broadside.framing import FrameReader
from godot_fixture import ROOT, GodotTest, main
from google.protobuf.internal.encoder import _VarintBytes
from google.protobuf.message import DecodeError

TRANSCRIPTS = ROOT / "tests/conformance"


def as_godot_holds(message):
    """A Vec3 is a Vector3, which has 32 bits for each axis and is never absent."""
    for field, value in message.ListFields():
        if field.message_type and field.message_type.name == "Vec3":
            for vector in value if field.label == field.LABEL_REPEATED else [value]:
                axes = struct.unpack("3f", struct.pack("3f", vector.x, vector.y, vector.z))
                vector.x, vector.y, vector.z = axes
            if field.label != field.LABEL_REPEATED and value == v1.Vec3():
                message.ClearField(field.name)
        elif field.message_type:
            for inner in value if field.label == field.LABEL_REPEATED else [value]:
                as_godot_holds(inner)
    return message


def messages(file):
    frames = FrameReader().feed(file.read_bytes())
    return [as_godot_holds(v1.ServerMessage.FromString(frame)) for frame in frames]


def parses(data):
    try:
        return v1.ServerMessage().ParseFromString(data) == len(data)
    except DecodeError:
        return False


class Conformance(GodotTest):
    def frames(self, payloads):
        file = self.directory / "frames"
        file.write_bytes(b"".join(_VarintBytes(len(each)) + each for each in payloads))
        return file

    def transcribe(self, file):
        self.run_script("conformance", "transcribe", file, self.directory / "out")
        return messages(self.directory / "out")

    def test_each_transcript_decodes_to_its_plain_messages(self):
        for name in "keyframe", "replaced", "fog", "resume":
            expected = messages(TRANSCRIPTS / f"{name}.plain.bin")
            self.assertGreater(len(expected), 40)
            for encoding in "compact", "plain":
                with self.subTest(name, encoding=encoding):
                    decoded = self.transcribe(TRANSCRIPTS / f"{name}.{encoding}.bin")
                    self.assertEqual(len(decoded), len(expected))
                    for actual, message in zip(decoded, expected):
                        self.assertEqual(actual, message)

    def test_extreme_values_survive_and_unknown_fields_are_skipped(self):
        sent = [
            v1.ServerMessage(joined=v1.Joined(epoch=2**64 - 2, match_id=2**32 - 1, role=99)),
            v1.ServerMessage(welcome=v1.Welcome(client_id=2**64 - 1, server_version="大和 🚢")),
            v1.ServerMessage(snapshot={"ships": [{"turret_turn_ddeg": [-2**31, 2**31 - 1, 0]}]}),
            v1.ServerMessage(snapshot={"ships": [{"modifiers": {"speed_scale": 0}}]}),
        ]
        unknown = bytes.fromhex("f8 07 81 01  f9 07 0102030405060708  fa 07 01 00  fd 07 01020304")
        file = self.frames(unknown + each.SerializeToString() for each in sent)
        self.assertEqual(self.transcribe(file), sent)

    def test_a_message_that_is_cut_short_is_refused_as_protobuf_refuses_it(self):
        frames = FrameReader().feed((TRANSCRIPTS / "keyframe.plain.bin").read_bytes())
        batch = next(one for one in frames if v1.ServerMessage.FromString(one).event_batch.events)
        inner = v1.ServerMessage.FromString(batch).event_batch.events[0].SerializeToString()
        cuts = []
        for size in range(len(inner) + 1):
            event = b"\x12" + _VarintBytes(size) + inner[:size]
            cuts += [b"\x32" + _VarintBytes(len(event)) + event, batch[:size]]
        output = self.run_script("conformance", "parse", self.frames(cuts))
        self.assertEqual(re.findall("parses: (.*)", output), [str(parses(c)).lower() for c in cuts])

    def test_a_malformed_compact_message_is_refused(self):
        self.run_script("conformance", "malformed", TRANSCRIPTS / "keyframe.compact.bin")

    def test_ships_and_arcs_are_where_the_manual_puts_them(self):
        self.run_script("conformance", "drawing", TRANSCRIPTS / "keyframe.plain.bin")

    def test_a_shell_skips_as_in_the_python_client_and_a_capture_goes_on(self):
        batches = [each.event_batch for each in messages(TRANSCRIPTS / "keyframe.plain.bin")]
        fired = next(e.shell_fired for each in batches for e in each.events if e.shell_fired.knots)
        fired.shell_id = 1
        skip = v1.WaterEntered(shell_id=1, point_m={"x": 90}, skip_velocity_mps={"y": 60, "z": 400})
        events = [
            v1.Event(shell_fired=fired), v1.Event(time_s=2, water_entered=skip),
            v1.Event(time_s=1, zone_changed={"progress": 0.25, "progress_per_s": 0.125}),
        ]
        file = self.frames([v1.ServerMessage(event_batch={"events": events}).SerializeToString()])
        output = self.run_script("conformance", "follow", file)
        point = skip_position_m(fired, skip, 1)
        actual = map(float, re.search("at: (.*)", output)[1].split())
        for number, expected in zip(actual, (point.x, point.y, point.z, 0.5), strict=True):
            self.assertAlmostEqual(number, expected, delta=0.01)


if __name__ == "__main__":
    main()
