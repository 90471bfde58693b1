#include <set>

#include "analysis/cm/generator.hpp"
#include "analysis/cm/rows.hpp"
#include "crypto/ecdh/key_files.hpp"
#include "io/der.hpp"
#include "support/integers.hpp"

namespace lanewise::test::curves_test {
namespace {

using namespace arith;
using curves::Equation;
using curves::Point;

/// The chord and tangent of the textbooks.
std::optional<Point> add_plainly(const Equation& e, const std::optional<Point>& sum, const Point& q) {
    if (!sum) {
        return q;
    }
    if (sum->x == q.x && divides(e.p, sum->y + q.y)) {
        return std::nullopt;
    }
    const Integer slope = sum->x == q.x ? divide_mod(3 * q.x * q.x + e.a, 2 * q.y, e.p)
                                        : divide_mod(sum->y - q.y, sum->x - q.x, e.p);
    const Integer x = mod(slope * slope - sum->x - q.x, e.p);
    return Point{x, mod(slope * (q.x - x) - q.y, e.p)};
}

void check_multiples(const Equation& e, const Point& point, long count) {
    std::optional<Point> sum;
    for (long k = 0; k < count; ++k, sum = add_plainly(e, sum, point)) {
        if (e.multiply(k, point) != sum) {
            FAIL(k << " times " << point.x << " on " << e.a << ", " << e.b << " modulo " << e.p);
        }
    }
}

Integer integer(const Json& object, const char* name) {
    return parse_integer(object[name].get<std::string>()).value();
}

}  // namespace

TEST_CASE("the group law is right for every point of every curve over two tiny fields", "[curves]") {
    size_t points = 0;
    for (const long p : {7, 13}) {
        for (long i = 0; i < p * p * p; ++i) {
            const Equation e = {p, i % p, i / p % p};
            const std::optional<Point> point = e.lift(i / p / p, i % 2 == 1);
            if (point && e.discriminant() != 0) {
                check_multiples(e, *point, 22);
                ++points;
            }
        }
    }
    CHECK(points > 1000);
}

TEST_CASE("the group law is right at the largest modulus of each length", "[curves]") {
    Rng rng(1);
    for (const auto& [bits, below] :
         {std::pair(296U, 285), {416U, 435}, {536U, 149}, {1024U, 105}, {2048U, 1557}}) {
        const Integer p = power_of_two(bits) - below;
        REQUIRE(mpz_probab_prime_p(p.get_mpz_t(), 1) != 0);
        const Equation e = {p, p - 1, random_integer(rng, bits - 1)};
        check_multiples(e, e.first_point(p - 99).value(), 9);
    }
}

TEST_CASE("the public interface makes a curve and agrees on a secret", "[curves][smoke]") {
    Rng rng(2);
    const curvegen::Options options = {.bits = 160, .twist_secure = true};
    const Bytes context = curvegen::encode(options);
    const std::array<ecdh::Digest, 2> shares = {{{1}, {2}}};
    const auto seed_of = [&](ecdh::Role own, ecdh::Role peer, size_t i) {
        return ecdh::agreed_seed(own, context, shares[i], ecdh::commitment(peer, context, shares[1 - i]),
                                 shares[1 - i]);
    };
    const ecdh::Digest seed = seed_of(ecdh::Role::a, ecdh::Role::b, 0);
    CHECK(seed == seed_of(ecdh::Role::b, ecdh::Role::a, 1));
    CHECK(error_of([&] { seed_of(ecdh::Role::a, ecdh::Role::a, 0); }).fault() == Fault::rejected);

    const curvegen::Parameters made = curvegen::generate(options, seed);
    on_each_backend([&] {
        CHECK(curvegen::generate(options, seed, 3).der == made.der);
        CHECK(curvegen::rebuild(options, seed, made.hint).der == made.der);
    });
    const ecdh::Domain domain(made.der);
    const SecretBytes a = domain.generate_scalar(rng.source());
    const Bytes b_point = domain.public_point(to_bytes(domain.group().order - 1, 20));
    CHECK(copy_of(domain.derive(a, b_point)) == copy_of(ByteView(domain.public_point(a)).subspan(1, 20)));
    CHECK(leaves_stack_clean([&] { (void)domain.derive(a, b_point); }));
    CHECK(mentions(error_of([&] { (void)domain.public_point(to_bytes(domain.group().order, 20)); }),
                   "not from 1"));
    CHECK(mentions(error_of([&] { (void)domain.derive(a, Bytes{0}); }), "infinity"));

    Bytes draws(20, 0xff);
    draws.resize(59);
    draws.push_back(7);
    CHECK(from_bytes(domain.generate_scalar(replay(draws))) == 7);
}

TEST_CASE("DER's lengths and identifiers survive a round trip", "[curves]") {
    using io::der::Tag;
    for (const size_t size : {0U, 127U, 128U, 255U, 256U, 65536U}) {
        const SecretBytes bytes = io::der::element(Tag::octet_string, {Bytes(size, 7)});
        CHECK(io::der::Reader(bytes).content(Tag::octet_string, "it").size() == size);
    }
    CHECK(copy_of(io::der::oid("2.999.0.16384")) == unhex("0606883700818000"));
    CHECK(io::der::Reader(unhex("0606883700818000")).oid("it") == "2.999.0.16384");
    for (const char* const bad : {"0200", "020180", "0202007f", "02810101", "028200", "02"}) {
        CHECK(mentions(error_of([&] { io::der::Reader(unhex(bad)).natural("it"); }), "malformed DER: it"));
    }
}

TEST_CASE("curvegen-cm-1 gives the known curves", "[vectors]") {
    const Json known = vectors("curves/cm-derive.json");
    CHECK(known.size() == 43);
    for (const Json& record : known) {
        const cm::Generator generator(
            {record["bits"].get<unsigned>(), record["twist"].get<bool>(), record["mf"].get<unsigned>()});
        const curves::Group wanted = {{integer(record, "p"), integer(record, "a"), integer(record, "b")},
                                      {integer(record, "gx"), integer(record, "gy")},
                                      integer(record, "order"),
                                      1};
        on_each_backend([&] {
            CHECK((curves::trusted_group(generator.generate(field(record, "seed")).curve) == wanted));
        });
    }
}

TEST_CASE("each row of the table gives the known equation", "[vectors]") {
    std::set<unsigned> seen;
    for (const Json& record : vectors("curves/cm-table.json")) {
        const Integer p = integer(record, "p");
        const auto d = record["d"].get<unsigned>();
        const Integer w = integer(record, "w");
        const cm::Row& row = *cm::row_of(d);
        CHECK(mod((row.a[2] * w + row.a[1]) * w + row.a[0], p) == integer(record, "a"));
        CHECK(mod(((row.b[2] * w + row.b[1]) * w + row.b[0]) * row.b_factor, p) == integer(record, "b"));
        seen.insert(d);
    }
    CHECK(seen.size() == cm::rows.size());
}

TEST_CASE("ECDH gives the known secrets", "[vectors]") {
    for (const Json& record : vectors("curves/ecdh.json")) {
        const auto path = std::filesystem::path(std::getenv("LANEWISE_VECTORS")) / "curves" /
                          record["params"].get<std::string>();
        const ecdh::Domain domain(curves::trusted_group(ecdh::read_curves(read_file(path), "it").at(0)));
        const Bytes scalar = to_bytes(integer(record, "a_scalar"), byte_length(domain.group().order));
        CHECK(domain.public_point(scalar) == field(record, "a_public"));
        CHECK(copy_of(domain.derive(scalar, field(record, "b_public"))) == field(record, "shared"));
    }
}

}  // namespace lanewise::test::curves_test
