// The optimal ate pairing e: G1 x G2 -> GT on two Barreto-Naehrig curves, and its three groups of order n.
//
// Any point, value or scalar may be secret: time shows only whether an encoding is valid, and which rule it
// breaks. Nothing here starts a thread, and all of it may be called from many. A call needs up to 256 KiB of
// stack. Mixing the two curves throws Error.
//
// Numbers are 32 bytes, big-endian. A point is x and then y, and infinity is all zeros. In Fp2 the imaginary
// part comes first. GT has the coefficients of w^5, w^3, w, w^4, w^2 and 1. These are the bytes of EIP-196,
// EIP-197 and Go's x/crypto/bn256.
#pragma once

#include <string>

#include "lanewise/bytes.hpp"
#include "lanewise/error.hpp"
#include "lanewise/pairing_curve.hpp"

namespace lanewise::pairing {

/// Any number; it need not be below n.
using ScalarView = std::span<const std::uint8_t, 32>;

inline constexpr std::size_t pair_bytes = 192;

/// n.
[[nodiscard]] std::array<std::uint8_t, 32> order(Curve curve);

struct Access;

/// It is always a member of its group, and is wiped when destroyed.
template <std::size_t Size>
class Element {
public:
    static constexpr std::size_t size = Size;

    /// Throws Error, which names the rule, unless the bytes are the encoding of a member.
    Element(Curve curve, ByteView bytes);

    Element(const Element&) = default;
    Element& operator=(const Element&) = default;
    ~Element() { wipe(bytes_.data(), Size); }

    [[nodiscard]] static Element identity(Curve curve);

    /// That of GT is the pairing of the other two.
    [[nodiscard]] static Element generator(Curve curve);

    [[nodiscard]] Curve curve() const { return curve_; }
    [[nodiscard]] const std::array<std::uint8_t, Size>& bytes() const { return bytes_; }
    [[nodiscard]] bool operator==(const Element& other) const;

private:
    friend Access;

    explicit Element(Curve curve) : curve_(curve) {}

    Curve curve_;
    std::array<std::uint8_t, Size> bytes_{};
};

using G1 = Element<64>;
using G2 = Element<128>;
using Gt = Element<384>;

[[nodiscard]] G1 operator+(const G1& p, const G1& q);
[[nodiscard]] G1 operator-(const G1& p);
[[nodiscard]] G1 multiply(const G1& p, ScalarView scalar);

[[nodiscard]] G2 operator+(const G2& p, const G2& q);
[[nodiscard]] G2 operator-(const G2& p);
[[nodiscard]] G2 multiply(const G2& p, ScalarView scalar);

[[nodiscard]] Gt operator*(const Gt& a, const Gt& b);
[[nodiscard]] Gt inverse(const Gt& a);
[[nodiscard]] Gt power(const Gt& a, ScalarView scalar);

[[nodiscard]] Gt pair(const G1& p, const G2& q, Exponent exponent = Exponent::exact);

/// A point of G2 with its part of Miller's loop done, such as a verification key. It holds up to 50 KiB,
/// which its copies share.
class PreparedG2 {
public:
    explicit PreparedG2(const G2& q);

private:
    friend class Product;
    struct Lines;

    std::shared_ptr<const Lines> lines_;
};

/// A product of any number of pairings, with one final exponentiation and in constant memory.
class Product {
public:
    explicit Product(Curve curve);
    Product(Product&&) noexcept;
    Product& operator=(Product&&) noexcept;
    ~Product();

    void add(const G1& p, const G2& q);
    void add(const G1& p, const PreparedG2& q);
    void add(const Product& other);

    /// Pairs as in EIP-197. Their test for G2 is nearly free, unlike that of G2's constructor. If any is
    /// invalid it adds none, and throws Error, which names the rule and the pair, counting from
    /// `first_number`.
    void add_encoded(ByteView pairs, std::uint64_t first_number = 1);

    [[nodiscard]] Gt value(Exponent exponent = Exponent::exact) const;
    [[nodiscard]] bool is_one() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

/// Operations from bytes to bytes. As in EIP-196, the input of a sum or a multiple is first cut or padded
/// with zeros at its end.
enum class Operation {
    pair,      ///< Any number of pairs give their product in GT.
    check,     ///< They give 1 if that is 1, and otherwise 0, in 32 bytes.
    g1_add,    ///< Two points give a point.
    g1_mul,    ///< A point and a scalar give a point.
    g2_add,    ///< Likewise.
    g2_mul,    ///< Likewise.
    validate,  ///< A member of any of the groups, as its length tells, gives 1 in 32 bytes.
};

struct Answer {
    SecretBytes bytes;  ///< Empty after an error.
    std::string error;  ///< It names the rule, and the first pair or point that breaks one.
};

/// Answers each input, with one in each lane of a vector. A bad one spoils no other. Its memory grows with
/// the inputs, unlike that of a Product.
[[nodiscard]] std::vector<Answer> evaluate(Curve curve, Operation operation, std::span<const ByteView> inputs,
                                           Exponent exponent = Exponent::exact);

}  // namespace lanewise::pairing
