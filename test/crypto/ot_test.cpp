// Oblivious transfer in the library. test/cli/test_ot.py plays each party against a model of the other.
#include <set>

#include "base/append.hpp"
#include "base/sodium.hpp"
#include "crypto/ot/exchange.hpp"
#include "lanewise/sha3.hpp"
#include "support/testing.hpp"

namespace lanewise::ot::ot_test {
namespace {

using test::copy_of;
using test::error_of;
using test::field;
using test::mentions;

Bytes key_at(ByteView keys, size_t index) {
    return copy_of(keys.subspan(key_bytes * index, key_bytes));
}

/// A whole session, in two parts of unequal size.
struct Run {
    test::Rng rng{7};
    Sender sender;
    Receiver receiver;
    std::vector<uint32_t> choices;
    Bytes points, chosen, offered;

    explicit Run(const Terms& terms, std::string_view receiver_context = "ours")
        : sender(terms, as_bytes("ours"), rng.source()),
          receiver(sender.hello(), as_bytes(receiver_context), rng.source()),
          points(point_bytes * terms.transfers),
          chosen(points.size()),
          offered(points.size() * terms.options) {
        while (choices.size() < terms.transfers) {
            choices.push_back(choices.empty() ? terms.options - 1
                                              : static_cast<uint32_t>(rng.below(terms.options)));
        }
        const size_t cut = terms.transfers / 50;
        receiver.choose(ByteSpan(points).first(32 * cut), ByteSpan(chosen).first(32 * cut),
                        std::span(choices).first(cut));
        receiver.choose(ByteSpan(points).subspan(32 * cut), ByteSpan(chosen).subspan(32 * cut),
                        std::span(choices).subspan(cut));
        sender.begin(receiver.nonce());
        sender.derive_keys(ByteSpan(offered).first(32 * terms.options), ByteView(points).first(32));
        sender.derive_keys(ByteSpan(offered).subspan(32 * terms.options), ByteView(points).subspan(32));
    }
};

TEST_CASE("the receiver gets the key that it chose, and all keys differ", "[ot]") {
    for (const auto& [n, m] : {std::pair(2U, 300U), {3U, 1U}, {16U, 9U}, {17U, 20U}, {600U, 2U}}) {
        const Terms terms = {.options = n, .transfers = m};
        std::set<Bytes> transcripts;
        test::on_each_backend([&] {
            const Run run(terms);
            REQUIRE((run.receiver.terms() == terms && run.sender.session() == run.receiver.session()));
            std::set<Bytes> keys;
            for (size_t i = 0; i < size_t{terms.options} * terms.transfers; ++i) {
                keys.insert(key_at(run.offered, i));
            }
            REQUIRE(keys.size() == size_t{terms.options} * terms.transfers);
            for (size_t i = 0; i < terms.transfers; ++i) {
                REQUIRE(key_at(run.chosen, i) == key_at(run.offered, i * terms.options + run.choices[i]));
            }
            transcripts.insert(concatenate<Bytes>({run.sender.hello(), run.points, run.offered}));
        });
        CHECK(transcripts.size() == 1);
    }
    const Run apart({}, "theirs");
    CHECK(apart.chosen != key_at(apart.offered, 1));
}

TEST_CASE("a session keeps to its stack, and wipes it", "[ot]") {
    test::on_each_backend([] {
        const Sender first({});
        Bytes point(point_bytes);
        Bytes keys(2 * key_bytes);
        const std::array<std::function<void()>, 2> parties = {
            [&] { Receiver(first.hello()).choose(point, ByteSpan(keys).first(key_bytes), std::array{1U}); },
            [&] {
                Sender sender({});
                sender.begin({});
                sender.derive_keys(keys, point);
            }};
        for (const auto& party : parties) {
            CHECK(test::footprint_of(party).stack < 64 << 10);
            CHECK(test::leaves_stack_clean(party));
        }
    });
}

TEST_CASE("a point that is sent twice gives fresh keys, and a part of low order changes none", "[ot]") {
    require_sodium();
    const Bytes order_four(32);
    const auto keys_for = [](ByteView points) {
        Sender sender({.transfers = 2}, {}, test::Rng(1).source());
        sender.begin({});
        Bytes keys(4 * key_bytes);
        sender.derive_keys(keys, points);
        return keys;
    };
    const Bytes point = Run({}).points;
    Bytes shifted(32);
    REQUIRE(crypto_core_ed25519_add(shifted.data(), point.data(), order_four.data()) == 0);
    const Bytes keys = keys_for(concatenate<Bytes>({point, point}));
    CHECK(std::set{key_at(keys, 0), key_at(keys, 1), key_at(keys, 2), key_at(keys, 3)}.size() == 4);
    CHECK(keys_for(concatenate<Bytes>({shifted, point})) == keys);

    // If the receiver multiplied S itself by its choice, its points would show that choice modulo 4.
    Hello hello = Sender({.options = 4, .transfers = 4}).hello();
    REQUIRE(crypto_core_ed25519_add(&hello[40], &hello[40], order_four.data()) == 0);
    Bytes points(4 * point_bytes);
    Bytes chosen(4 * key_bytes);
    Receiver(hello).choose(points, chosen, std::array{0U, 1U, 2U, 3U});
    for (size_t i = 0; i < 4; ++i) {
        CHECK(crypto_core_ed25519_is_valid_point(&points[point_bytes * i]) == 1);
    }
}

TEST_CASE("calls out of order or beyond the terms are refused", "[ot]") {
    Run run({.transfers = 3});
    Bytes two(64);
    const ByteView point = ByteView(run.points).first(32);
    CHECK(mentions(error_of([&] { run.sender.derive_keys(two, point); }), "no more than its 3"));
    CHECK(mentions(error_of([&] {
                       run.receiver.choose(two, two, std::array{0U, 0U});
                   }),
                   "no more than its 3"));
    CHECK(mentions(error_of([&] { run.sender.begin({}); }), "once"));
    CHECK(mentions(error_of([&] {
                       Receiver(run.sender.hello()).choose(two, two, std::array{0U, 2U});
                   }),
                   "not below"));

    Sender sender({.transfers = 3, .uniform = true});
    CHECK(mentions(error_of([&] { sender.derive_keys(two, point); }), "before all else"));
    sender.begin({});
    CHECK(mentions(error_of([&] { (void)sender.coin(); }), "after its last point"));
    CHECK(mentions(error_of([&] { sender.derive_keys(two, two); }), "keys has the size 64"));
    CHECK(mentions(error_of([&] { sender.derive_keys(two, Bytes(32)); }), "low order"));
    CHECK(mentions(error_of([&] { sender.derive_keys(two, point); }), "has failed"));
    CHECK(mentions(error_of([&] { (void)sender.coin(); }), "after its last point"));
    CHECK(mentions(error_of([&] { (void)run.sender.coin_commitment(); }), "only a uniform"));
    CHECK(mentions(error_of([&] { (void)challenge_bytes({.mode = Mode::chosen}); }), "terms of random"));
    CHECK(mentions(error_of([&] { (void)answer_challenge({}, two, point, std::array{2U}); }), "not below"));
    CHECK(error_of([] { Challenge().check({}); }).fault() == Fault::rejected);
    for (const Terms& terms : {Terms{.options = 1},
                               {.options = most_options + 1},
                               {.transfers = 0},
                               {.length = 1},
                               {.mode = Mode::chosen, .length = longest_message + 1},
                               {.mode = Mode::chosen, .uniform = true}}) {
        CHECK(error_of([&] { Sender{terms}; }).fault() == Fault::bad_input);
    }
}

TEST_CASE("each party catches the other's cheating in the further rounds", "[ot]") {
    const Terms terms = {.options = 3, .transfers = 5, .uniform = true, .confirmed = true};
    Run run(terms);
    Digest coin = run.sender.coin();
    run.receiver.check_coin(run.sender.coin_commitment(), coin);
    const Bytes before = run.chosen;
    mix_in_coin(run.chosen, coin);
    mix_in_coin(run.offered, coin);
    CHECK((run.chosen != before && key_at(run.chosen, 0) == key_at(run.offered, 2)));
    coin[9] ^= 1;
    CHECK(error_of([&] { run.receiver.check_coin(run.sender.coin_commitment(), coin); }).fault() ==
          Fault::rejected);

    const Challenge challenge = make_challenge(terms, run.offered);
    Digest answer = answer_challenge(terms, challenge.message, run.chosen, run.choices);
    challenge.check(answer);
    answer[31] ^= 1;
    CHECK(error_of([&] { challenge.check(answer); }).fault() == Fault::rejected);
    run.chosen.back() ^= 1;
    CHECK(error_of([&] {
              (void)answer_challenge(terms, challenge.message, run.chosen, run.choices);
          }).fault() == Fault::rejected);
}

TEST_CASE("a sealed message opens whole, and under its own key only", "[ot]") {
    test::Rng rng(3);
    for (const size_t length : {0, 1, 65527, 65528, 65529, 2 * 65536 - 8, 140'000}) {
        const Terms terms = {.mode = Mode::chosen, .options = 3, .length = length};
        const std::array texts = {rng.bytes(length), Bytes(), rng.bytes(length / 2)};
        const Bytes keys = rng.bytes(3 * key_bytes);
        std::vector<Message> messages;
        messages.reserve(texts.size());
        for (const Bytes& text : texts) {
            messages.push_back({text.size(), [&](uint64_t at, ByteSpan out) {
                                    std::copy_n(&text.at(at), out.size(), out.begin());
                                }});
        }
        MemorySink wire;
        seal_messages(wire, terms, keys, messages);
        REQUIRE(wire.bytes().size() == 3 * (40 + length + 16 * ceil_div(8 + length, 65536)));
        const auto get = [&](ByteView bytes, uint32_t choice, size_t key) {
            MemorySource source(bytes);
            MemorySink sealed;
            select_message(sealed, source, terms, choice);
            MemorySource kept(sealed.bytes());
            MemorySink out;
            open_message(out, kept, terms, ByteView(keys).subspan(key_bytes * key).first<key_bytes>());
            return copy_of(out.bytes());
        };
        for (uint32_t choice = 0; choice < 3; ++choice) {
            CHECK(get(wire.bytes(), choice, choice) == texts.at(choice));
        }
        CHECK(mentions(error_of([&] { get(wire.bytes(), 0, 1); }), "not sealed under our key"));
        Bytes damaged = copy_of(wire.bytes());
        damaged[damaged.size() - 17] ^= 1;
        CHECK(mentions(error_of([&] { get(damaged, 2, 2); }), "damaged"));
        CHECK(get(damaged, 0, 0) == texts[0]);
        damaged.pop_back();
        CHECK(mentions(error_of([&] { get(damaged, 0, 0); }), "too early"));
    }
}

/// The inputs of both parties' keys, in a session whose scalars are given. The points must be as given too.
struct Replay {
    std::vector<KeyInput> offered, chosen;

    /// The authors' program negates x for the choice 1.
    Replay(const test::Json& session, uint32_t n, bool negates) {
        const auto widened = [](Bytes scalar) { return concatenate<Bytes>({scalar, Bytes(32)}); };
        const auto into = [](std::vector<KeyInput>& all) {
            return
                [&all](std::span<KeyInput> inputs) { all.insert(all.end(), inputs.begin(), inputs.end()); };
        };
        const SenderExchange sender(n, test::replay(widened(field(session, "y"))));
        REQUIRE(copy_of(sender.point()) == field(session, "S"));
        Bytes scalars;
        Bytes wanted;
        std::vector<uint32_t> choices;
        for (const test::Json& transfer : session["ots"]) {
            Bytes x = field(transfer, "x");
            if (choices.emplace_back(transfer["c"]) == 1 && negates) {
                crypto_core_ed25519_scalar_negate(x.data(), Bytes(x).data());
            }
            append(scalars, widened(x));
            append(wanted, field(transfer, "R"));
        }
        Bytes points(wanted.size());
        ReceiverExchange(n, sender.point().data())
            .choose(0, points, choices, test::replay(scalars), into(chosen));
        REQUIRE(points == wanted);
        sender.answer(0, points, into(offered));
        REQUIRE((!choices.empty() && offered.size() == n * choices.size()));
    }
};

/// The thesis's hash of 8S, 8R and the shared point.
Bytes thesis_key(sha3::Sponge&& sponge, const test::Json& session, const KeyInput& input) {
    Bytes cleared = field(session, "S");
    for (int i = 0; i < 3; ++i) {
        crypto_core_ed25519_add(cleared.data(), cleared.data(), cleared.data());
    }
    Bytes key(32);
    sponge.absorb(cleared).absorb(input.point).absorb(input.shared).squeeze(key);
    return key;
}

TEST_CASE("the vectors of 1-of-n transfers", "[vectors]") {
    test::on_each_backend([] {
        for (const test::Json& session : test::vectors("curve25519/ot-1-of-n.json")) {
            const uint32_t n = session["n"];
            Replay replay(session, n, false);
            const auto id = load<Digest>(field(session, "sid").data());
            Bytes offered(key_bytes * replay.offered.size());
            Bytes chosen(key_bytes * replay.chosen.size());
            hash_inputs(offered.data(), id, replay.offered);
            hash_inputs(chosen.data(), id, replay.chosen);
            for (size_t i = 0; const test::Json& transfer : session["ots"]) {
                for (size_t j = 0; j < n; ++j) {
                    REQUIRE(key_at(offered, i * n + j) ==
                            test::unhex(transfer["keys_bound"][j].get<std::string>()));
                    REQUIRE(thesis_key(sha3::Sponge::sha3_256(), session, replay.offered[i * n + j]) ==
                            test::unhex(transfer["keys_chapter"][j].get<std::string>()));
                }
                REQUIRE(key_at(chosen, i) == key_at(offered, i * n + transfer["c"].get<size_t>()));
                ++i;
            }
        }
    });
}

TEST_CASE("the transcript of the authors' program", "[vectors]") {
    const test::Json session = test::vectors("curve25519/ot-simpleot.json");
    test::on_each_backend([&] {
        Replay replay(session, 2, true);
        for (size_t i = 0; const test::Json& transfer : session["ots"]) {
            const auto check = [&](KeyInput input, size_t option) {
                input.shared[31] ^= option == 1 ? 0x80 : 0;  // There the second key has the negative point.
                REQUIRE(thesis_key(sha3::Sponge::keccak(256), session, input) ==
                        test::unhex(transfer["keys"][option].get<std::string>()));
            };
            check(replay.offered[2 * i], 0);
            check(replay.offered[2 * i + 1], 1);
            check(replay.chosen[i++], transfer["c"]);
        }
    });
}

}  // namespace
}  // namespace lanewise::ot::ot_test
