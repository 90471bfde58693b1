// Ed25519's verification. It handles no secrets, and its time depends on all that it is given.
//
// The equation is SB = R + kA. Times an odd c with ck = c' modulo 8L, it is (cS)B - cR - c'A = 0, in which
// the points that are not tabulated have scalars of half the length. Since c is prime to the order 8L of the
// whole group, the two are equivalent even where A or R has a part of low order.
#include <map>

#include "crypto/curve25519/batch.hpp"
#include "crypto/curve25519/challenge.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/operations.hpp"
#include "crypto/curve25519/sum.hpp"

namespace lanewise::ed25519 {

using namespace curve25519;

namespace {

/// Fewer signatures leave too many lanes empty.
constexpr size_t least_batch = 4;

/// A sum of more signatures would have tables beyond the L2 cache.
constexpr size_t largest_sum = 64;

/// A signature with its points decoded.
struct Claim {
    Point a, r;
    Number s, k;
};

Number s_of(SignatureView signature) {
    return load<Number>(&signature[32]);
}

ScalarHash start_challenge(Scheme scheme, KeyView key, SignatureView signature) {
    return {scheme, {signature.first<32>(), key}};
}

Number challenge_of(const SignedMessage& item) {
    ScalarHash hash = start_challenge(Scheme::pure, item.public_key, item.signature);
    hash.absorb(item.message);
    return hash.scalar();
}

/// All that can be said without the equation.
Verdict inspect(Defect key, Defect r, const Number& s, Rule rule) {
    constexpr std::array for_key = {Verdict::key_off_curve, Verdict::key_not_canonical,
                                    Verdict::key_low_order};
    constexpr std::array for_r = {Verdict::r_off_curve, Verdict::r_not_canonical, Verdict::r_low_order};
    const Defect mildest_refused = rule == Rule::cofactored ? Defect::off_curve : Defect::low_order;
    if (key <= mildest_refused) {
        return for_key.at(static_cast<size_t>(key));
    }
    if (r <= mildest_refused) {
        return for_r.at(static_cast<size_t>(r));
    }
    return is_reduced_vartime(s) ? Verdict::valid : Verdict::s_not_reduced;
}

bool vanishes(const Point& point, Rule rule) {
    return rule == Rule::cofactored ? point.has_low_order_vartime() : point.is_identity_vartime();
}

bool holds(const Design& design, const Claim& claim, Rule rule) {
    const ShortQuotient k = short_quotient_vartime(claim.k);
    Sum sum(2);
    sum.add_base(multiply_add(k.multiplier, claim.s, {}));
    sum.add(claim.r, k.multiplier, true);
    sum.add(claim.a, k.remainder, !k.negative);
    return vanishes(sum.total_vartime(design), rule);
}

Verdict judge(const Design& design, KeyView key, SignatureView signature, const Number& k, Rule rule) {
    const auto [a, r] = decode_two_vartime(design, key.data(), signature.data());
    const Verdict verdict = inspect(a.defect, r.defect, s_of(signature), rule);
    if (verdict != Verdict::valid) {
        return verdict;
    }
    return holds(design, {a.point, r.point, s_of(signature), k}, rule) ? Verdict::valid : Verdict::mismatch;
}

/// Signatures that have passed inspection, and whose verdicts are `valid` so far.
struct Candidate : Claim {
    size_t key;  ///< The same for equal public keys.
    Verdict* verdict;
};

/// A key that repeats is decoded once.
std::vector<Candidate> inspect_all(std::span<Verdict> verdicts, std::span<const SignedMessage> items,
                                   Rule rule) {
    std::vector<Encoding> encodings;
    for (const SignedMessage& item : items) {
        encodings.push_back(load<Encoding>(item.signature.data()));
    }
    std::map<std::string_view, size_t> places;
    std::vector<size_t> keys;
    for (const SignedMessage& item : items) {
        const auto [place, is_new] = places.try_emplace(as_text(item.public_key), encodings.size());
        keys.push_back(place->second);
        if (is_new) {
            encodings.push_back(load<Encoding>(item.public_key.data()));
        }
    }
    Points points(encodings.size());
    const std::vector<Defect> defects =
        points.decode_vartime({reinterpret_cast<const uint8_t*>(encodings.data()), sizeof(Encoding)});

    std::vector<Candidate> candidates;
    candidates.reserve(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        const Number s = s_of(items[i].signature);
        verdicts[i] = inspect(defects[keys[i]], defects[i], s, rule);
        if (verdicts[i] == Verdict::valid) {
            candidates.push_back(
                {{points.get(keys[i]), points.get(i), s, challenge_of(items[i])}, keys[i], &verdicts[i]});
        }
    }
    return candidates;
}

void check_one_by_one(std::span<const Candidate> candidates, Rule rule) {
    for (const Candidate& candidate : candidates) {
        *candidate.verdict = holds(fastest_design(), candidate, rule) ? Verdict::valid : Verdict::mismatch;
    }
}

/// The same equation as for one, in each lane.
void check_in_lanes(std::span<const Candidate> candidates, Rule rule) {
    const size_t count = candidates.size();
    if (count < least_batch || lane_kernels().backend == Backend::portable) {
        check_one_by_one(candidates, rule);
        return;
    }
    std::vector<ShortQuotient> quotients;
    size_t length = 128;
    for (const Candidate& candidate : candidates) {
        quotients.push_back(short_quotient_vartime(candidate.k));
        length = std::max(length, bit_length_vartime(quotients.back().remainder));
    }
    Points sums(count);
    Points keys(count);
    WindowScalars for_r(count, length);
    WindowScalars for_keys(count, length);
    CombScalars for_base(count);
    for (size_t i = 0; i < count; ++i) {
        sums.set(i, candidates[i].r);
        keys.set(i, candidates[i].a);
        for_r.set(i, quotients[i].multiplier, true);
        for_keys.set(i, quotients[i].remainder, !quotients[i].negative);
        for_base.set(i, multiply_add(quotients[i].multiplier, candidates[i].s, {}));
    }
    sums.multiply_add(for_r, keys, for_keys);
    sums.add_multiples(base_comb, for_base);
    for (size_t i = 0; i < count; ++i) {
        *candidates[i].verdict = vanishes(sums.get(i), rule) ? Verdict::valid : Verdict::mismatch;
    }
}

/// Whether a sum of the equations, with random weights of 128 bits, holds when it is multiplied by 8. If one
/// of them does not, the chance of that is 2^-128.
bool hold_together(std::span<const Candidate> candidates, const RandomSource& random) {
    Bytes weights(16 * candidates.size());
    random(weights);
    ct::declassify(weights.data(),
                   weights.size());  // They need only be unknown until the signatures are fixed.
    Sum sum(2 * candidates.size());
    Number for_base = {};
    std::map<size_t, std::pair<const Point*, Number>> for_keys;
    for (size_t i = 0; const Candidate& candidate : candidates) {
        const auto weight = load_at_most<Number>(&weights[16 * i++], 16);
        sum.add(candidate.r, weight, true);
        for_base = multiply_add(weight, candidate.s, for_base);
        auto& [point, scalar] = for_keys[candidate.key];
        point = &candidate.a;
        scalar = multiply_add(weight, candidate.k, scalar);
    }
    sum.add_base(for_base);
    for (const auto& [key, term] : for_keys) {
        sum.add(*term.first, term.second, true);
    }
    return vanishes(sum.total_vartime(fastest_design()), Rule::cofactored);
}

}  // namespace

std::string_view to_string(Verdict verdict) {
    constexpr std::array<std::string_view, 9> phrases = {
        "the signature is valid",
        "the signature does not match the message and the key",
        "the signature's S is not reduced, so it is not a canonical encoding",
        "the public key is not on the curve",
        "the public key is not a canonical encoding",
        "the public key is a point of low order",
        "the signature's R is not on the curve",
        "the signature's R is not a canonical encoding",
        "the signature's R is a point of low order",
    };
    return phrases.at(static_cast<size_t>(verdict));
}

Verdict verify(const Design& design, const SignedMessage& signed_message, Rule rule) {
    return judge(design, signed_message.public_key, signed_message.signature, challenge_of(signed_message),
                 rule);
}

Verdict verify(const SignedMessage& signed_message, Rule rule) {
    return verify(fastest_design(), signed_message, rule);
}

Verdict verify(KeyView public_key, SignatureView signature, Source& message, Scheme scheme, Rule rule) {
    ScalarHash hash = start_challenge(scheme, public_key, signature);
    if (scheme == Scheme::prehashed) {
        hash.absorb(prehash(message));
    } else {
        io::drain(message, [&](ByteView piece) { hash.absorb(piece); });
    }
    return judge(fastest_design(), public_key, signature, hash.scalar(), rule);
}

/// A sum that fails is not bisected: the lanes find all its bad signatures for less than two more sums cost.
std::vector<Verdict> verify_many(std::span<const SignedMessage> items, Rule rule,
                                 const RandomSource& random) {
    std::vector<Verdict> verdicts(items.size());
    each_batch(items.size(), [&](size_t first, size_t count) {
        const std::vector<Candidate> candidates =
            inspect_all(std::span(verdicts).subspan(first, count), items.subspan(first, count), rule);
        for (size_t done = 0; done < candidates.size(); done += largest_sum) {
            const auto some =
                std::span(candidates).subspan(done, lesser(largest_sum, candidates.size() - done));
            if (rule != Rule::cofactored || some.size() < least_batch || !hold_together(some, random)) {
                check_in_lanes(some, rule);
            }
        }
    });
    return verdicts;
}

}  // namespace lanewise::ed25519
