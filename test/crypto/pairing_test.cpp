// Every representation against the values of test/support/bn_model.py, and the public classes.
#include <cfenv>

#include "base/append.hpp"
#include "crypto/pairing/evaluate.hpp"
#include "crypto/pairing/loops.hpp"
#include "crypto/pairing/scalars.hpp"
#include "io/hex.hpp"
#include "support/integers.hpp"

namespace lanewise::test::pairing_test {
namespace {

using namespace pairing;
using arith::Integer;

constexpr Curve curves[] = {Curve::bn256, Curve::alt_bn128};

void on_each_engine(Curve curve, const std::function<void(const bn::Engine&)>& body) {
    const Backend before = active_backend();
    set_backend(available_backends().back());
    for (const bn::Engine& engine : bn::available_engines(curve)) {
        CAPTURE(to_string(curve), engine.single->name);
        body(engine);
    }
    set_backend(before);
}

struct Case {
    Bytes input;
    std::string wanted;  ///< The output in hex, or a part of the error.
};

/// Each case runs alone, and then among others, in numbers that leave lanes spare, and items over.
void check_cases(const bn::Engine& engine, Operation operation, const std::vector<Case>& cases,
                 Exponent exponent = Exponent::exact) {
    REQUIRE(!cases.empty());
    const auto check = [&](size_t first, size_t count) {
        std::vector<ByteView> inputs(count);
        for (size_t i = 0; i < count; ++i) {
            inputs[i] = cases[(first + i) % cases.size()].input;
        }
        const std::vector<Answer> answers = evaluate(engine, operation, inputs, exponent);
        for (size_t i = 0; i < count; ++i) {
            const std::string& wanted = cases[(first + i) % cases.size()].wanted;
            CAPTURE(operation, first, i, answers[i].error);
            if (wanted.find(' ') == std::string::npos) {
                REQUIRE(io::to_hex(answers[i].bytes) == wanted);
            } else {
                REQUIRE((answers[i].bytes.empty() && answers[i].error.find(wanted) != std::string::npos));
            }
        }
    };
    for (size_t i = 0; i < cases.size(); ++i) {
        check(i, 1);
    }
    if (engine.batch->lanes > 1) {
        check(0, 4);
        check(1, 13);
        check(0, std::min(cases.size(), size_t{5}) * engine.batch->lanes + cases.size());
    }
}

std::vector<Case> frozen_cases(Curve curve, std::string_view operation) {
    static const Json all = Json::parse(sample("pairings.json"));
    std::vector<Case> cases;
    for (const Json& row : all.at(std::string(to_string(curve)))) {
        if (row["operation"] == operation) {
            cases.push_back({field(row, "input"), row[row.contains("error") ? "error" : "output"]});
        }
    }
    return cases;
}

Integer integer_of(const bn::Number& number) {
    Bytes bytes(32);
    bn::write_number(bytes.data(), number);
    return Integer(io::to_hex(bytes), 16);
}

std::array<uint8_t, 32> scalar_of(const Integer& k) {
    std::array<uint8_t, 32> bytes;
    const std::string hex = k.get_str(16);
    std::ranges::copy(unhex(std::string(64 - hex.size(), '0') + hex), bytes.begin());
    return bytes;
}

template <class Point>
Point random_point(Rng& rng, Curve curve) {
    return multiply(Point::generator(curve), scalar_of(random_integer(rng, 256)));
}

TEST_CASE("every representation gives the model's values", "[pairing][emulated]") {
    const std::pair<const char*, Operation> operations[] = {
        {"pair", Operation::pair},     {"check", Operation::check},   {"validate", Operation::validate},
        {"g1-add", Operation::g1_add}, {"g1-mul", Operation::g1_mul}, {"g2-add", Operation::g2_add},
        {"g2-mul", Operation::g2_mul}};
    for (const Curve curve : curves) {
        on_each_engine(curve, [&](const bn::Engine& engine) {
            for (const auto& [name, operation] : operations) {
                check_cases(engine, operation, frozen_cases(curve, name));
            }
            check_cases(engine, Operation::pair, frozen_cases(curve, "pair-mcl"), Exponent::mcl);
        });
    }
}

TEST_CASE("every representation gives the published values", "[pairing][vectors]") {
    const std::string one = std::string(63, '0') + '1';
    for (const Curve curve : curves) {
        const std::string prefix = "pairing/" + std::string(to_string(curve));
        std::map<Operation, std::vector<Case>> cases;
        std::vector<Case> by_mcl;
        for (const Json& row : vectors(prefix + "-pairing.json")) {
            const auto pair = concatenate<Bytes>({field(row, "g1"), field(row, "g2")});
            cases[Operation::pair].push_back({pair, row["gt"]});
            by_mcl.push_back({pair, row["gt_fast"]});
            cases[Operation::g1_mul].push_back(
                {concatenate<Bytes>({G1::generator(curve).bytes(), field(row, "a")}), row["g1"]});
            cases[Operation::g2_mul].push_back(
                {concatenate<Bytes>({G2::generator(curve).bytes(), field(row, "b")}), row["g2"]});
        }
        for (const Json& row : vectors(prefix + "-check.json")) {
            const std::string result = row["result"];
            cases[Operation::check].push_back(
                {field(row, "input"), result.size() == 1 ? one.substr(0, 63) + result : "pair "});
        }
        for (const auto& [name, operation] :
             {std::pair("Add", Operation::g1_add), std::pair("ScalarMul", Operation::g1_mul),
              std::pair("Pairing", Operation::check)}) {
            for (const Json& row : curve == Curve::bn256
                                       ? Json::array()
                                       : vectors(std::string("pairing/geth-bn256") + name + ".json")) {
                cases[operation].push_back({field(row, "Input"), row["Expected"]});
            }
        }
        on_each_engine(curve, [&](const bn::Engine& engine) {
            for (const auto& [operation, some] : cases) {
                check_cases(engine, operation, some);
            }
            check_cases(engine, Operation::pair, by_mcl, Exponent::mcl);
        });
    }
}

TEST_CASE("the pairing is bilinear, and its groups are groups", "[pairing]") {
    Rng rng(1);
    on_each_backend([&] {
        for (const Curve curve : curves) {
            const auto p = random_point<G1>(rng, curve);
            const auto q = random_point<G2>(rng, curve);
            const auto k = scalar_of(random_integer(rng, 256));
            const Gt e = pair(p, q);
            CHECK(e != Gt::identity(curve));
            CHECK(pair(multiply(p, k), q) == power(e, k));
            CHECK(pair(p, multiply(q, k) + q) == power(e, k) * e);
            CHECK(pair(p + p, -q) == inverse(e * e));
            CHECK(pair(G1::identity(curve), q) == e * inverse(e));
            CHECK(p + -p == G1::identity(curve));
            CHECK(power(e, order(curve)) == Gt::identity(curve));
            CHECK(Gt(curve, e.bytes()) == e);
            CHECK(G2(curve, q.bytes()) == q);
            CHECK(io::to_hex(Gt::generator(curve).bytes()) == frozen_cases(curve, "pair")[0].wanted);
        }
    });
}

TEST_CASE("a product takes plain, prepared and encoded pairs, on any back end", "[pairing]") {
    Rng rng(2);
    for (const Curve curve : curves) {
        const auto q = random_point<G2>(rng, curve);
        std::vector<PreparedG2> prepared;
        on_each_backend([&] { prepared.emplace_back(q); });
        on_each_backend([&] {
            Product product(curve);
            CHECK(product.is_one());
            const auto step = random_point<G1>(rng, curve);
            G1 p = step;
            G1 sum = G1::identity(curve);
            Bytes encoded;
            for (size_t i = 0; i < 80; ++i, p = p + step) {
                sum = sum + p;
                if (i >= 70) {
                    append(encoded, concatenate<Bytes>({p.bytes(), q.bytes()}));
                } else if (i % 5 == 0) {
                    product.add(p, q);
                } else {
                    product.add(p, prepared[i % prepared.size()]);
                }
            }
            product.add(p, PreparedG2(G2::identity(curve)));
            product.add(G1::identity(curve), PreparedG2(q));
            product.add_encoded(encoded);
            CHECK(product.value() == pair(sum, q));

            Product rest(curve);
            rest.add(-sum, q);
            CHECK(!product.is_one());
            product.add(rest);
            CHECK(product.is_one());
        });
    }
}

TEST_CASE("a bad pair adds nothing to a product", "[pairing]") {
    const Curve curve = Curve::alt_bn128;
    const Bytes good = frozen_cases(curve, "pair")[0].input;
    Bytes many;
    for (size_t i = 0; i < 70; ++i) {
        append(many, good);
    }
    append(many, frozen_cases(curve, "check")[2].input);
    Product product(curve);
    product.add_encoded(good);
    CHECK(mentions(error_of([&] { product.add_encoded(many, 101); }), "pair 172: the point of G2"));
    CHECK(mentions(error_of([&] { product.add_encoded(ByteView(good).first(191)); }), "pair 1: the length"));
    const G1 p = G1::generator(curve);
    const G2 foreign = G2::generator(Curve::bn256);
    CHECK(mentions(error_of([&] { product.add(p, foreign); }), "cannot be mixed"));
    CHECK(mentions(error_of([&] { product.add(p, PreparedG2(foreign)); }), "cannot be mixed"));
    CHECK(product.value() == Gt::generator(curve));

    CHECK(mentions(error_of([&] { G2(curve, ByteView(many).last(128)); }), "outside the subgroup"));
    CHECK(mentions(error_of([&] { G1(Curve::bn256, ByteView(many).last(64)); }), "not on the curve bn256"));
    CHECK(mentions(error_of([&] { G1(curve, good); }), "192"));
    CHECK(mentions(error_of([&] { (void)(p + G1::generator(Curve::bn256)); }), "cannot be mixed"));
}

TEST_CASE("the digits of a scalar add up to it", "[pairing]") {
    Rng rng(3);
    for (const Curve curve : curves) {
        const bn::Parameters& c = bn::parameters(curve);
        const Integer n = integer_of(c.n);
        const Integer u = c.u;
        for (const bn::Lattice* lattice : {&c.g1_lattice, &c.g2_lattice}) {
            const Integer lambda =
                lattice->rank == 2 ? Integer(((36 * u + 18) * u + 6) * u + 1) : Integer(6 * u * u);
            const size_t length = bn::Digits::length(lattice->rank);
            for (size_t trial = 0; trial < 500; ++trial) {
                const Integer near = random_integer(rng, 1 + rng.below(256));
                const Integer k = trial % 2 == 0 ? near : Integer(arith::power_of_two(256) - near);
                const bn::Digits digits = bn::to_digits(*lattice, bn::read_number(scalar_of(k).data()));
                Integer sum = 0;
                for (size_t i = lattice->rank * length; i-- > 0;) {
                    sum = (i % length == length - 1 ? sum * lambda : sum) +
                          (Integer(digits.digit[i]) << 4 * (i % length));
                }
                REQUIRE((sum - k) % n == 0);
            }
        }
    }
}

TEST_CASE("inverses modulo p", "[pairing]") {
    Rng rng(4);
    for (const Curve curve : curves) {
        const bn::Number& p = bn::parameters(curve).p;
        const Integer modulus = integer_of(p);
        CHECK(integer_of(bn::inverse({}, p)) == 0);
        for (size_t bits = 1; bits < 254; ++bits) {
            const Integer small = random_integer(rng, bits);
            for (const Integer& a : {small, Integer(modulus - small), arith::power_of_two(bits)}) {
                REQUIRE(integer_of(bn::inverse(bn::read_number(scalar_of(a).data()), p)) ==
                        arith::divide_mod(1, a, modulus));
            }
        }
    }
}

TEST_CASE("the doubles ignore the caller's rounding, and keep it", "[pairing]") {
    const std::vector<Case> cases = frozen_cases(Curve::bn256, "pair-mcl");
    on_each_engine(Curve::bn256, [&](const bn::Engine& engine) {
        std::fesetround(FE_UPWARD);
        check_cases(engine, Operation::pair, cases, Exponent::mcl);
        const volatile double tiny = 0x1p-60;
        CHECK(1 + tiny > 1);
        std::fesetround(FE_TONEAREST);
    });
}

TEST_CASE("a race picks among what the back end allows", "[pairing]") {
    on_each_backend([] {
        const std::vector<bn::Engine> engines = bn::available_engines(Curve::bn256);
        CHECK((engines.size() == 1) == (active_backend() == Backend::portable));
        const bn::Engine best = bn::fastest_engine(Curve::bn256, 1'000'000);
        // NEON shares the portable kernels for a single pairing.
        CHECK(std::ranges::count(engines, best.single, &bn::Engine::single) ==
              (active_backend() == Backend::neon ? 2 : 1));
        CHECK(std::ranges::count(engines, best.batch, &bn::Engine::batch) == 1);
    });
}

TEST_CASE("pairings wipe the stack, and stay within what their header says", "[pairing]") {
    const Curve curve = Curve::bn256;
    const auto check = [](const std::function<void()>& body) {
        body();  // The dynamic linker leaves registers on the stack.
        CHECK(leaves_stack_clean(body));
        CHECK(footprint_of(body).stack <= 256 << 10);
    };
    on_each_engine(curve, [&](const bn::Engine& engine) {
        CHECK(engine.single->line_bytes * bn::most_steps <= 50 << 10);
        for (const auto& [name, operation] :
             {std::pair("pair", Operation::pair), std::pair("g2-mul", Operation::g2_mul)}) {
            const Bytes input = frozen_cases(curve, name)[0].input;
            for (const size_t count : {size_t{1}, engine.batch->lanes}) {
                CAPTURE(name, count);
                check([&, operation = operation] {
                    (void)evaluate(engine, operation, std::vector<ByteView>(count, input));
                });
            }
        }
    });
    on_each_backend([&] {
        const G1 p = G1::generator(curve);
        const G2 q = G2::generator(curve);
        const Gt e = pair(p, q);
        check([&] { (void)pair(p, q); });
        check([&] { (void)power(Gt(curve, e.bytes()), std::span(e.bytes()).first<32>()); });
        check([&] { PreparedG2{q}; });
        for (const size_t count : {2, 3, 8, 70}) {
            check([&] {
                Product product(curve);
                for (size_t i = 0; i < count; ++i) {
                    product.add(p, q);
                }
                (void)product.is_one();
            });
        }
    });
}

}  // namespace
}  // namespace lanewise::test::pairing_test
