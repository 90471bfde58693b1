"""The whole design through its streams, against the model of its walk."""

from collections import Counter

from support.rtl import DISTINGUISHED, ICARUS, SINGULAR, SPENT, STATUS, BenchTest, Packet, Rule, start
from support.tools import needs

P, ORDER = 2**32 - 5, 2**32 - 17


def lap_of(k, t):
    return -(-2 * k // t) + 3 * -(-k // t) + 15


def small_rule(mark_bits=2, p=P, order=ORDER):
    return Rule.drawn(32, p, order, 8, 3, mark_bits)


@needs("iverilog")
class Device(BenchTest):
    def check(self, rule, walks, cycles, **parameters):
        """Every report must come, once and in its walk's order, and nothing else. Returns them with their cycles."""
        timed = self.timed_replies(rule.k, rule.setup() + walks, CYCLES=cycles, **parameters)
        self.assert_reports([packet for _, packet in timed], rule, walks)
        return timed

    def assert_reports(self, replies, rule, walks):
        self.assertEqual(Counter(replies), Counter(report for walk in walks for report in rule.reports(walk)))
        for walk in walks:
            rest = iter(replies)
            self.assertTrue(all(report in rest for report in rule.reports(walk)))

    def test_walks_at_each_kind_of_unrolling(self):
        for unroll, cycles in (1, 7000), (4, 3000), (5, 3000), (16, 2000), (32, 2000):
            with self.subTest(unroll=unroll):
                rule = small_rule()
                walks = [start(rule.draw(), 1 + i % 7, i % 2) for i in range(14)]
                kinds = {(packet.kind, packet.flag) for _, packet in self.check(rule, walks, cycles, U=unroll)}
                self.assertEqual(kinds, {(DISTINGUISHED, 0), (SPENT, 0), (SPENT, 1), (SPENT | DISTINGUISHED, 0)})

    def test_numbers_of_several_words_and_a_part_of_the_table(self):
        rule = Rule.drawn(131, 2**130 + 169, 2**131 - 69, 4, 5, 1)
        self.check(rule, [start(rule.draw(), 2) for _ in range(6)], 2200, U=15, LOG_R=5)

    def test_a_zero_denominator_is_flagged(self):
        rule = small_rule(p=19, order=5)  # Nor is any case of the adders rare here.
        timed = self.check(rule, [start(rule.draw(), 9, i % 2) for i in range(40)], 5000, U=8)
        self.assertEqual({packet.flag for _, packet in timed if packet.kind == SINGULAR}, {0, 1})

    def test_a_full_table_of_cores_and_one_more(self):
        for unroll, cores in (11, 7), (32, 3):
            with self.subTest(unroll=unroll):
                rule = small_rule(4)
                self.check(rule, [start(rule.draw(), 3) for _ in range(60)], 1800, U=unroll, CORES=cores)

    def test_each_core_takes_a_step_every_t_cycles(self):
        """With every slot filled, the count of passes between two questions is exact."""
        for unroll, t, cores in (4, 8, 1), (5, 7, 2), (16, 2, 4), (32, 1, 1):
            with self.subTest(unroll=unroll):
                rule = small_rule(29)
                slots = cores * lap_of(32, t)
                walks = [start(rule.draw(), 1000) for _ in range(slots + cores)]  # One waits at each core.
                pause = [Packet(0)] * 56  # Each takes 6 cycles, and so all take a multiple of t.
                packets = rule.setup() + walks + pause * 4 + [Packet(STATUS), *pause[1:], Packet(STATUS)]
                (first, before), (last, after) = self.timed_replies(
                    32, packets, U=unroll, CORES=cores, D=29, CYCLES=10000, REPLY_WORDS=10
                )
                self.assertEqual(after.numbers[1:], (0, slots, 512))
                self.assertEqual((after.numbers[0] - before.numbers[0]) * t, cores * (last - first))

    def test_nothing_is_lost_when_the_output_stalls(self):
        """Nor does a pass count twice, or one that met a zero denominator."""
        for rule in small_rule(0), small_rule(0, p=19, order=5):
            walks = [start(rule.draw(), 3, i % 2) for i in range(30)]
            packets = [*rule.setup(), *walks, *[Packet(0)] * 450, Packet(STATUS)]
            stalls = {"DEAF_UNTIL": 1800, "OUT_SHARE": 160, "IN_SHARE": 128}
            timed = self.timed_replies(32, packets, CYCLES=7500, U=8, CORES=2, LOG_FIFO=1, **stalls)
            *reports, status = (packet for _, packet in timed)
            self.assertGreaterEqual(timed[0][0], 1800)
            self.assert_reports(reports, rule, walks)
            self.assertEqual(status.numbers[0], sum(map(rule.passes, walks)))
        self.assertIn(SINGULAR, [report.kind for report in reports])

    def test_no_core_is_passed_over(self):
        """Both outboxes are always full, and the stream makes room every six cycles. Yet every walk is heard."""
        rule = small_rule(0)
        walks = [start(rule.draw(), 1000 * (i + 1)) for i in range(150)]
        replies = self.replies(32, rule.setup() + walks, CYCLES=5000, U=8, CORES=2, LOG_FIFO=1)
        self.assertEqual(len({reply.count // 1000 for reply in replies[-300:]}), 2 * lap_of(32, 4))

    def test_counts_have_all_their_bits(self):
        rule = small_rule(0)
        walks = [start(rule.draw(), count) for count in (0, 2**16 + 1, 2**31 + 1)]
        packets = [*rule.setup(), *walks, *[Packet(0)] * 50, Packet(STATUS)]
        replies = self.replies(32, packets, CYCLES=700, U=8, PASSES=2**32 - 1)
        self.assertEqual({reply.kind for reply in replies}, {DISTINGUISHED, STATUS})
        for walk in walks:
            self.assertIn(next(rule.reports(walk._replace(count=walk.count or 2**32))), replies)
        self.assertEqual([reply.numbers[1] for reply in replies if reply.kind == STATUS], [1])

    def test_more_walks_than_it_has_room_for(self):
        rule = small_rule(4)
        self.check(rule, [start(rule.draw(), 2) for _ in range(100)], 4000, U=4, LOG_FIFO=2)

    def test_questions_between_reports(self):
        rule = small_rule(0)
        walks = [start(rule.draw(), 1) for _ in range(60)]
        packets = rule.setup() + [packet for walk in walks for packet in (walk, Packet(STATUS))]
        replies = self.replies(32, [*packets, *[Packet(0)] * 400, Packet(STATUS)], U=8, CYCLES=4500, OUT_SHARE=200)
        self.assertCountEqual([r for r in replies if r.kind != STATUS], [next(rule.reports(walk)) for walk in walks])
        self.assertEqual((len(replies), replies[-1].numbers[0]), (121, 60))

    def test_a_reset_drops_all_walks_and_keeps_the_setup(self):
        rule = small_rule(0)
        walks = [start(rule.draw(), 4) for _ in range(20)]
        packets = [*rule.setup(), *walks, *[Packet(0)] * 300, Packet(STATUS)]
        reset = {"RESET_AT": 700, "DEAF_UNTIL": 700, "RESUME_AT": 5 * len(rule.setup())}
        *reports, status = self.replies(32, packets, CYCLES=2800, U=8, **reset)
        self.assert_reports(reports, rule, walks)
        self.assertEqual(status.numbers[0], 80)

    def test_parameters_out_of_range_are_refused(self):
        for wrong in "K=31", "U=132", "D=118":
            done = self.call(*ICARUS, f"-Prho_device.{wrong}")
            self.assertIn("rho_device_has_a_parameter_out_of_range", done.stderr)
