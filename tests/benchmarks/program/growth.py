"""Time and memory under each kind of heavy use, at one size and at ten times that."""

import contextlib
import multiprocessing
import shutil
import signal
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from broadside import Client, Refused, v1
from broadside.framing import FrameReader, to_frame
from harness import BUILD, Harness, publish

BUNDLED = BUILD / "share/broadside"
ROCK = "v -90 -9 0\nv 90 -9 0\nv 0 -9 150\nv 0 60 50\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n"
CPU = "process_cpu_seconds_total"
AIM = v1.AimQuery(shell_type="iowa_ap", from_m=v1.Vec3(y=9), target_m=v1.Vec3(z=9000))


def port_of(harness):
    return int(harness.address.rpartition(":")[2])


def connect(harness, **options):
    return harness.enter_context(Client(port=port_of(harness), timeout_s=120, **options))


def ms_of(work):
    began_s = time.monotonic()
    work()
    return 1000 * (time.monotonic() - began_s)


def median_ms_of(work):
    return statistics.median(time.sleep(0.1) or ms_of(work) for _ in range(30))


class RawClient:
    """It sends at any rate, which the library would not."""

    def __init__(self, harness, *messages):
        address = "127.0.0.1", port_of(harness)
        self.socket = harness.enter_context(socket.create_connection(address))
        self._frames = FrameReader()
        self.send(*messages)

    def send(self, *messages):
        self.socket.sendall(b"".join(to_frame(each.SerializeToString()) for each in messages))

    def wait_for(self, is_wanted):
        while data := self.socket.recv(1 << 20):
            messages = [v1.ServerMessage.FromString(one) for one in self._frames.feed(data)]
            if wanted := next(filter(is_wanted, messages), None):
                return wanted


def hello(**fields):
    return v1.ClientMessage(hello=v1.Hello(protocol_version=1, omit_content=True, **fields))


def join(**fields):
    return v1.ClientMessage(join=v1.Join(**fields))


def stall(orders):
    """The orders of a stall arrive at once. The time is until the last one's result."""
    with Harness() as harness:
        client = RawClient(harness, hello(), join(role=v1.ROLE_PLAYER))
        time.sleep(1 + orders / 200)
        aim = v1.Aim(aim_point_m=v1.Vec3(z=9000))
        client.send(*(v1.ClientMessage(order=v1.Order(order_id=i + 1, aim=aim))
                      for i in range(orders)))
        wait_ms = ms_of(lambda: client.wait_for(lambda m: m.order_result.order_id == orders))
        return {"ms": wait_ms, "mb": harness.read().memory_mb}


def reconnects(count):
    with Harness("access.directors = 'nobody'") as harness:
        for _ in range(count):
            create = v1.ClientMessage(create_match=v1.CreateMatch())
            client = RawClient(harness, hello(resume_key=bytes(16)), create)
            client.wait_for(lambda message: message.HasField("match_created"))
            client.socket.close()
        return {"matches": harness.read()["matches"], "mb": harness.read().memory_mb}


def paint_forever(port):
    with Client(port=port, timeout_s=120) as client:
        engagement = v1.Engagement(shell_type="iowa_ap", ship_class="yamato", range_m=12000)
        while True:
            with contextlib.suppress(Refused):
                client.ask(v1.PaintQuery(engagement=engagement))


def list_forever(port):
    with Client(port=port, timeout_s=120) as client:
        before = 0
        while True:
            with contextlib.suppress(Refused):
                answer = client.ask(v1.RecordingsQuery(before_match_id=before))
                before = answer.recordings.before_match_id


def run_beside(harness, work):
    process = multiprocessing.Process(target=work, args=[port_of(harness)])
    process.start()
    harness.callback(process.kill)


def painters(count):
    """The time is that of another client's `aim` query."""
    with Harness() as harness:
        for _ in range(count):
            run_beside(harness, paint_forever)
        client = connect(harness)
        return {"ms": median_ms_of(lambda: client.aim(AIM)), "mb": harness.read().memory_mb}


def ship_classes(count):
    """The time is for a full welcome and a list of matches."""
    def write(directory):
        shutil.copytree(BUNDLED / "ships", directory / "content/ships")
        for index in range(count):
            shutil.copy(BUNDLED / "ships/fletcher.toml", directory / f"content/ships/s{index}.toml")

    with Harness("content_dir = 'content'", write_files=write) as harness:
        wait_ms = ms_of(lambda: connect(harness).list_matches())
        return {"ms": wait_ms, "welcome_kb": connect(harness).welcome.ByteSize() / 1000}


def spectators(count):
    """They join a match of 100,000 shells in one tick, and read nothing."""
    with Harness() as harness:
        director = connect(harness)
        match_id = director.create_match(v1.CreateMatch(kind=v1.MATCH_KIND_DIRECTED))
        director.join(match_id, role=v1.ROLE_DIRECTOR)
        shot = v1.FireShell(shell_type="iowa_ap", from_m=v1.Vec3(y=9), velocity_mps=v1.Vec3(y=800))
        for _ in range(50):
            director.direct(*[shot] * 2000)
            director.update()
        clients = [RawClient(harness, hello()) for _ in range(count)]
        before_mb = harness.read().memory_mb
        for client in clients:
            client.send(join(role=v1.ROLE_SPECTATOR, match_id=match_id))
        time.sleep(2)
        return {"added_mb": harness.read().memory_mb - before_mb}


def bots(count):
    """The time is from joining a match of bots among 1,000 islands until all are there."""
    def write(directory):
        (directory / "content/maps").mkdir(parents=True)
        (directory / "content/maps/rock.obj").write_text(ROCK)
        islands = (f"[[island]]\nmesh = 'rock.obj'\nposition_m = [{x}e3, 0, {z}e3]\n"
                   for x in range(-50, 50, 2) for z in range(20, 60, 2))
        sea = (BUNDLED / "maps/open_sea.toml").read_text()
        sea = sea.replace("size_m", "size_m = [15e4, 15e4] #")
        (directory / "content/maps/isles.toml").write_text(sea + "\n".join(islands))

    config = "content_dir = 'content'\nmatch.map = 'isles'\nmatch.bots = true\n"
    config += f"match.seats = {count}"
    with Harness(config, write_files=write) as harness:
        before_mb = harness.read().memory_mb
        client = connect(harness)
        wait_ms = ms_of(lambda: (client.join(), client.update()))
        return {"ms": wait_ms, "added_mb": harness.read().memory_mb - before_mb}


def reloads(count):
    """Each changes one shell, and a match keeps each version in use."""
    shell = (BUNDLED / "shells/iowa_ap.toml").read_text()

    def write(directory, damage=13500):
        (directory / "content/shells").mkdir(parents=True, exist_ok=True)
        (directory / "content/shells/iowa_ap.toml").write_text(shell.replace("13500", str(damage)))

    with Harness("content_dir = 'content'", write_files=write) as harness:
        for index in range(count):
            write(harness.directory, index + 1)
            harness.server.send_signal(signal.SIGHUP)
            time.sleep(1)
            connect(harness).create_match(v1.CreateMatch())
        stored = sum(file.stat().st_size for file in harness.directory.glob("data/content/*"))
        return {"mb": harness.read().memory_mb, "stored_mb": stored / 1e6}


def play_one_tick_matches(harness, count):
    directors = 10

    def direct(client):
        end = v1.Direct(directives=[v1.Directive(end_match=v1.EndMatch(winning_team=1))])
        for _ in range(count // directors):
            client.send(v1.ClientMessage(create_match=v1.CreateMatch(kind=v1.MATCH_KIND_STEPPED)))
            created = client.wait_for(lambda message: message.HasField("match_created"))
            client.send(join(role=v1.ROLE_DIRECTOR, match_id=created.match_created.match_id),
                        v1.ClientMessage(order=v1.Order(order_id=1, direct=end)))
            client.wait_for(lambda message: message.HasField("order_result"))

    with ThreadPoolExecutor(directors) as pool:
        list(pool.map(direct, [RawClient(harness, hello()) for _ in range(directors)]))


def finished_matches(count):
    """The CPU time is for one more match of one tick. The other times are for a page of results, a
    page of recordings, and another's `aim` query while a client lists recordings without pause."""
    with Harness("limits = {queries_per_s = 1000, resume_s = 0}") as harness:
        play_one_tick_matches(harness, count)
        before = harness.read()
        play_one_tick_matches(harness, 1000)
        after = harness.read()
        assert after["matches_ended_total"] == count + 1000
        client = connect(harness)
        figures = {
            "match_cpu_ms": after[CPU] - before[CPU],
            "results_ms": median_ms_of(lambda: harness.get("/results")),
            "recordings_ms": median_ms_of(lambda: client.ask(v1.RecordingsQuery())),
        }
        run_beside(harness, list_forever)
        figures["aim_ms"] = median_ms_of(lambda: client.aim(AIM))
        return figures | {"mb": harness.read().memory_mb}


def main():
    print("growth: each use at two sizes", flush=True)
    sizes = {stall: 240, reconnects: 200, painters: 1, ship_classes: 30, spectators: 6, bots: 24,
             reloads: 2, finished_matches: 5000}
    publish("growth", {
        f"{use.__name__}_{size}_{name}": value
        for use, usual in sizes.items() for size in (usual, 10 * usual)
        for name, value in use(size).items()
    })


if __name__ == "__main__":
    main()
