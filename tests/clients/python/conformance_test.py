"""The compact decoder against the transcripts that every client must pass."""

import unittest
from pathlib import Path

from broadside import v1
from broadside.compact import CompactDecoder
from broadside.framing import FrameReader

TRANSCRIPTS = Path(__file__).resolve().parents[2] / "conformance"


def messages(name):
    frames = FrameReader().feed((TRANSCRIPTS / name).read_bytes())
    return [v1.ServerMessage.FromString(frame) for frame in frames]


class Conformance(unittest.TestCase):
    def test_each_transcript_decodes_to_its_plain_messages(self):
        for name in ("keyframe", "replaced", "fog", "resume"):
            with self.subTest(name):
                decoded = map(CompactDecoder().decode, messages(f"{name}.compact.bin"))
                expected = messages(f"{name}.plain.bin")
                self.assertGreater(len(expected), 40)
                self.assertTrue([each for each in decoded if each is not None] == expected)

    def test_a_malformed_message_is_refused(self):
        keyframe = {"is_keyframe": True, "tick_hz": 30}
        for kind in (
            {"compact_events": v1.CompactEvents(count=2, changes=[3])},
            {"compact_events": v1.CompactEvents(count=1, changes=[2, 999])},
            {"compact_snapshot": v1.CompactSnapshot(tick=3)},
            {"compact_snapshot": v1.CompactSnapshot(changes=[1, 1, 10**12, 1, 0], **keyframe)},
        ):
            decoder = CompactDecoder()
            decoder.decode(messages("keyframe.compact.bin")[0])
            self.assertRaises(ValueError, decoder.decode, v1.ServerMessage(**kind))


if __name__ == "__main__":
    unittest.main()
