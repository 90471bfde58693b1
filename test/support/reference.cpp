#include "support/reference.hpp"

#include <algorithm>
#include <numeric>

#include "base/append.hpp"
#include "base/bits.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::test::reference {
namespace {

Elements multiply_modulo(const mceliece::Code& code, const Elements& a, const Elements& b) {
    const Field field(code.m);
    Elements product(2 * code.t);
    for (size_t i = 0; i < code.t; ++i) {
        for (size_t j = 0; j < code.t; ++j) {
            product[i + j] ^= field.multiply(a[i], b[j]);
        }
    }
    for (size_t i = code.t; i-- > 0;) {
        product[i] ^= field.multiply(product[code.t + i], code.constant);
        for (const size_t e : code.exponents) {
            product[i + e] ^= e != 0 ? product[code.t + i] : uint16_t{0};
        }
    }
    product.resize(code.t);
    return product;
}

/// Brings a binary matrix to its reduced echelon form, and returns the pivot columns.
std::vector<size_t> echelon_form(std::vector<Bits>& rows) {
    std::vector<size_t> pivots;
    for (size_t column = 0; column < rows[0].size() && pivots.size() < rows.size(); ++column) {
        const auto next = rows.begin() + static_cast<std::ptrdiff_t>(pivots.size());
        const auto found = std::find_if(next, rows.end(), [&](const Bits& row) { return row[column] != 0; });
        if (found == rows.end()) {
            continue;
        }
        std::swap(*next, *found);
        for (Bits& row : rows) {
            if (&row != &*next && row[column] != 0) {
                std::transform(row.begin(), row.end(), next->begin(), row.begin(), std::bit_xor());
            }
        }
        pivots.push_back(column);
    }
    return pivots;
}

}  // namespace

Bytes pack(const Bits& bits) {
    Bytes bytes(ceil_div(bits.size(), 8));
    for (size_t i = 0; i < bits.size(); ++i) {
        bytes[i / 8] |= static_cast<uint8_t>(bits[i] << i % 8);
    }
    return bytes;
}

uint16_t Field::multiply(uint16_t a, uint16_t b) const {
    unsigned product = 0;
    for (size_t i = m_; i-- > 0;) {
        product = product << 1 ^ (product >> (m_ - 1)) * modulus_ ^ (b >> i & 1U) * a;
    }
    return static_cast<uint16_t>(product);
}

uint16_t Field::inverse(uint16_t a) const {
    uint16_t result = 1;
    for (size_t i = 1; i < m_; ++i) {
        a = multiply(a, a);
        result = multiply(result, a);
    }
    return result;
}

uint16_t Field::evaluate(const Elements& polynomial, uint16_t a) const {
    uint16_t value = 0;
    for (size_t i = polynomial.size(); i-- > 0;) {
        value = multiply(value, a) ^ polynomial[i];
    }
    return value;
}

uint16_t Field::reverse(size_t a) const {
    size_t reversed = 0;
    for (size_t i = 0; i < m_; ++i) {
        reversed = reversed << 1 | (a >> i & 1);
    }
    return static_cast<uint16_t>(reversed);
}

Bits control_bits(const Elements& permutation) {
    const Elements& p = permutation;
    if (p.size() == 2) {
        return {static_cast<uint8_t>(p[0])};
    }
    Elements inverse(p.size());
    for (size_t x = 0; x < p.size(); ++x) {
        inverse[p[x]] = static_cast<uint16_t>(x);
    }
    const auto pbar = [&](size_t x) -> size_t { return p[inverse[x ^ 1] ^ 1]; };
    Bits bits;
    for (size_t x = 0; x < p.size(); x += 2) {
        size_t least = x;
        for (size_t y = pbar(x); y != x; y = pbar(y)) {
            least = std::min(least, y);
        }
        bits.push_back(least % 2);
    }
    Bits last;
    std::array<Elements, 2> halves;
    for (size_t x = 0; x < p.size(); x += 2) {
        last.push_back((p[x] ^ bits[p[x] / 2]) % 2);
        halves[0].push_back(p[x ^ last.back()] / 2);
        halves[1].push_back(p[(x + 1) ^ last.back()] / 2);
    }
    const Bits even = control_bits(halves[0]);
    const Bits odd = control_bits(halves[1]);
    for (size_t i = 0; i < even.size(); ++i) {
        bits.insert(bits.end(), {even[i], odd[i]});
    }
    append(bits, last);
    return bits;
}

std::optional<Elements> minimal_polynomial(const mceliece::Code& code, const Elements& beta) {
    const Field field(code.m);
    std::vector<Elements> rows(code.t);
    Elements power(code.t);
    power[0] = 1;
    for (size_t i = 0; i <= code.t; ++i, power = multiply_modulo(code, power, beta)) {
        for (size_t j = 0; j < code.t; ++j) {
            rows[j].push_back(power[j]);
        }
    }
    for (size_t i = 0; i < code.t; ++i) {
        const auto next = rows.begin() + static_cast<std::ptrdiff_t>(i);
        const auto found = std::find_if(next, rows.end(), [&](const Elements& row) { return row[i] != 0; });
        if (found == rows.end()) {
            return std::nullopt;
        }
        std::swap(*next, *found);
        const Elements pivot = *next;  // NOLINT(performance-unnecessary-copy-initialization): it changes.
        const uint16_t scale = field.inverse(pivot[i]);
        for (size_t j = 0; j < code.t; ++j) {
            const uint16_t factor = field.multiply(scale, j == i ? pivot[i] ^ 1 : rows[j][i]);
            for (size_t k = 0; k <= code.t; ++k) {
                rows[j][k] ^= field.multiply(factor, pivot[k]);
            }
        }
    }
    Elements g(code.t + 1, 1);
    std::ranges::transform(rows, g.begin(), [](const Elements& row) { return row.back(); });
    return g;
}

KeyPair::KeyPair(const mceliece::ParameterSet& set, ByteView seed) : set_(set), field_(set.code.m) {
    Bytes current(seed.begin(), seed.end());
    Bytes stream(ceil_div(set.code.n, 8) + 4 * pow2(set.code.m) + 2 * set.code.t + 32);
    for (;; current.assign(stream.end() - 32, stream.end())) {
        sha3::shake256(stream, {as_bytes("\x40"), current});
        if (attempt(current, stream)) {
            return;
        }
    }
}

bool KeyPair::attempt(ByteView seed, ByteView stream) {
    const size_t q = pow2(set_.code.m);
    const ByteView s = stream.first(ceil_div(set_.code.n, 8));
    Elements beta(set_.code.t);
    for (size_t i = 0; i < beta.size(); ++i) {
        beta[i] = static_cast<uint16_t>(load<uint16_t>(&stream[s.size() + 4 * q + 2 * i]) % q);
    }
    const std::optional<Elements> g = minimal_polynomial(set_.code, beta);
    const auto word = [&](size_t i) { return load<uint32_t>(&stream[s.size() + 4 * i]); };
    Elements pi(q);
    std::iota(pi.begin(), pi.end(), 0);
    std::ranges::sort(pi, {}, word);
    if (!g || std::ranges::adjacent_find(pi, {}, word) != pi.end()) {
        return false;
    }
    g_ = *g;
    const std::optional<uint64_t> mask = reduce_matrix(pi);
    if (!mask) {
        return false;
    }
    for (const Bits& row : matrix_) {
        append(public_key_, pack({row.begin() + static_cast<std::ptrdiff_t>(matrix_.size()), row.end()}));
    }
    secret_key_ = concatenate<Bytes>({seed,
                                      {reinterpret_cast<const uint8_t*>(&*mask), 8},
                                      {reinterpret_cast<const uint8_t*>(g_.data()), 2 * set_.code.t},
                                      pack(control_bits(pi)),
                                      s});
    return true;
}

std::optional<uint64_t> KeyPair::reduce_matrix(Elements& pi) {
    const size_t m = set_.code.m;
    const size_t r = m * set_.code.t;
    matrix_.assign(r, Bits(set_.code.n));
    support_.resize(set_.code.n);
    for (size_t j = 0; j < set_.code.n; ++j) {
        support_[j] = field_.reverse(pi[j]);
        uint16_t entry = field_.inverse(field_.evaluate(g_, support_[j]));
        for (size_t row = 0; row < r; row += m, entry = field_.multiply(entry, support_[j])) {
            for (size_t b = 0; b < m; ++b) {
                matrix_[row + b][j] = entry >> b & 1;
            }
        }
    }
    const std::vector<size_t> pivots = echelon_form(matrix_);
    if (pivots.size() < r || pivots[r - 33] != r - 33 ||
        pivots.back() >= r + (set_.semi_systematic ? 32 : 0)) {
        return std::nullopt;
    }
    uint64_t mask = 0;
    for (size_t i = r - 32; i < r; ++i) {
        mask |= pow2(pivots[i] - (r - 32));
        std::swap(pi[i], pi[pivots[i]]);
        std::swap(support_[i], support_[pivots[i]]);
        for (Bits& row : matrix_) {
            std::swap(row[i], row[pivots[i]]);
        }
    }
    return mask;
}

Bytes KeyPair::encode(const Bits& error) const {
    Bits syndrome;
    for (const Bits& row : matrix_) {
        syndrome.push_back(
            static_cast<uint8_t>(std::inner_product(row.begin(), row.end(), error.begin(), 0) % 2));
    }
    return pack(syndrome);
}

Elements KeyPair::syndromes(const Bits& word) const {
    Elements sums(2 * set_.code.t);
    for (size_t i = 0; i < word.size(); ++i) {
        if (word[i] == 0) {
            continue;
        }
        uint16_t term = field_.inverse(field_.evaluate(g_, support_[i]));
        term = field_.multiply(term, term);
        for (uint16_t& sum : sums) {
            sum ^= std::exchange(term, field_.multiply(term, support_[i]));
        }
    }
    return sums;
}

std::optional<Bits> KeyPair::decode(ByteView syndrome) const {
    const size_t t = set_.code.t;
    Bits word(matrix_.size());
    for (size_t i = 0; i < word.size(); ++i) {
        word[i] = syndrome[i / 8] >> i % 8 & 1;
    }
    const Elements s = syndromes(word);
    Elements a(t + 1);
    Elements b(t + 1);
    a[0] = b[1] = 1;
    uint16_t previous = 1;
    for (size_t step = 0, length = 0; step < 2 * t; ++step) {
        uint16_t d = 0;
        for (size_t i = 0; i <= std::min(step, t); ++i) {
            d ^= field_.multiply(a[i], s[step - i]);
        }
        const Elements old = a;
        for (size_t i = 0; i <= t; ++i) {
            a[i] = field_.multiply(previous, a[i]) ^ field_.multiply(d, b[i]);
        }
        if (d != 0 && 2 * length <= step) {
            b = old;
            previous = d;
            length = step + 1 - length;
        }
        b.insert(b.begin(), 0);
    }
    std::ranges::reverse(a);
    Bits error(set_.code.n);
    std::ranges::transform(support_, error.begin(), [&](uint16_t x) { return field_.evaluate(a, x) == 0; });
    const bool valid = static_cast<size_t>(std::ranges::count(error, 1)) == t && syndromes(error) == s;
    return valid ? std::optional(error) : std::nullopt;
}

}  // namespace lanewise::test::reference
