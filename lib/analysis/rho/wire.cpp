#include "analysis/rho/wire.hpp"

#include "base/fail.hpp"
#include "base/sodium.hpp"

namespace lanewise::rho {
namespace {

void write_problem(Writer& out, const dlp::Group& group, const Element& base, const Element& target,
                   const Integer& size) {
    out.integer(group.is_binary ? -group.p : group.p)
        .polynomial(group.f)
        .polynomial(base.u)
        .polynomial(base.v);
    out.polynomial(target.u).polynomial(target.v).integer(size);
}

}  // namespace

Digest digest_of(std::span<const uint64_t> words) {
    require_sodium();
    Digest digest;
    crypto_generichash_blake2b(reinterpret_cast<uint8_t*>(digest.data()), sizeof digest,
                               reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes(), nullptr,
                               0);
    return digest;
}

Digest digest_of(const Search& search) {
    return digest_of((Writer() << search).words);
}

Digest digest_of(const dlp::Instance& instance) {
    Writer out;
    write_problem(out, instance.group, instance.generator, instance.target, instance.order);
    if (instance.interval) {
        out.integer(instance.interval->low).integer(instance.interval->high);
    }
    return digest_of(out.words);
}

Writer& Writer::operator<<(uint64_t word) {
    words.push_back(word);
    return *this;
}

Writer& Writer::operator<<(std::span<const uint64_t> rest) {
    words.insert(words.end(), rest.begin(), rest.end());
    return *this;
}

Writer& Writer::operator<<(const Haul& rest) {
    *this << rest.steps << rest.length;
    for (const Record& record : rest.records) {
        *this << record.seed << record.fingerprint;
    }
    return *this;
}

Writer& Writer::operator<<(const Plan& plan) {
    const std::array<uint8_t, 8> bytes = {static_cast<uint8_t>(plan.automorphisms),
                                          static_cast<uint8_t>(plan.index_bits),
                                          static_cast<uint8_t>(plan.mark_bits),
                                          static_cast<uint8_t>(plan.history),
                                          static_cast<uint8_t>(plan.cycles),
                                          static_cast<uint8_t>(plan.cutoff),
                                          static_cast<uint8_t>(plan.automorphisms >> 8)};
    return *this << plan.seed << load<uint64_t>(bytes.data());
}

Writer& Writer::operator<<(const Search& search) {
    write_problem(*this, search.group, search.base, search.target, search.size);
    return *this << (search.is_interval ? 1U : 0U);
}

Writer& Writer::integer(const Integer& n) {
    const arith::Words digits = arith::words_of(n);
    return *this << 2 * digits.size + (n < 0 ? 1 : 0) << std::span(digits.data, digits.size);
}

Writer& Writer::polynomial(const arith::Polynomial& f) {
    *this << f.size();
    for (const Integer& coefficient : f) {
        integer(coefficient);
    }
    return *this;
}

std::span<const uint64_t> Reader::take(uint64_t count) {
    if (count > words_.size()) {
        fail(Fault::bad_input, "a block ends too soon");
    }
    return std::exchange(words_, words_.subspan(count)).first(count);
}

Integer Reader::integer() {
    const uint64_t head = word();
    const Integer size = arith::from_words(take(head / 2));
    return head % 2 == 0 ? size : -size;
}

arith::Polynomial Reader::polynomial() {
    arith::Polynomial f;
    for (uint64_t left = word(); left > 0; --left) {
        f.push_back(integer());
    }
    return f;
}

Plan Reader::plan() {
    const uint64_t seed = word();
    const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(word());
    const Plan plan = {seed,     bytes[0] + 256U * bytes[6],
                       bytes[1], bytes[2],
                       bytes[3], bytes[4] == 0 ? Cycles::avoid : Cycles::escape,
                       bytes[5]};
    const bool is_sound =
        plan.is_frobenius()
            ? 2 * plan.cutoff <= plan.automorphisms && plan.automorphisms <= max_automorphisms &&
                  plan == Plan{.seed = seed, .automorphisms = plan.automorphisms, .cutoff = plan.cutoff}
            : plan.automorphisms != 0 && plan.index_bits >= min_index_bits &&
                  plan.index_bits <= max_index_bits && plan.mark_bits <= max_mark_bits &&
                  plan.history <= (plan.cycles == Cycles::avoid ? max_history : 1);
    if (!is_sound) {
        fail(Fault::bad_input, "a block has settings that no walk has");
    }
    return plan;
}

Search Reader::search() {
    const Integer p = integer();
    return {{abs(p), polynomial(), p < 0},
            {polynomial(), polynomial()},
            {polynomial(), polynomial()},
            integer(),
            word() != 0};
}

Haul Reader::haul() {
    Haul haul = {word(), word()};
    while (!words_.empty()) {
        haul.records.push_back({word(), std::max<uint64_t>(word(), 1)});
    }
    return haul;
}

}  // namespace lanewise::rho
