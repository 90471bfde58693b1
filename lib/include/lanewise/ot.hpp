// Oblivious transfer, after Chou and Orlandi's "The simplest protocol for oblivious transfer". In each of m
// transfers the sender gets n keys and the receiver one of them, and the sender does not learn which.
//
// It is private against passive parties and hardened against the known active attacks. It is not proved to
// compose, is not post-quantum, and needs an authenticated channel. simplest-ot(5) says more, and has the
// messages. Nothing here does I/O or starts a thread, and time depends on no key and no choice.
// A call needs up to 64 KiB of stack.
#pragma once

#include "lanewise/random.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::ot {

inline constexpr std::size_t point_bytes = 32;
inline constexpr std::size_t key_bytes = 32;
inline constexpr std::uint32_t most_options = 65536;
inline constexpr std::uint64_t longest_message = std::uint64_t{1} << 46;

using Hello = std::array<std::uint8_t, 72>;
using Nonce = std::array<std::uint8_t, 16>;
using Digest = std::array<std::uint8_t, 32>;
using KeyView = std::span<const std::uint8_t, key_bytes>;

enum class Mode : std::uint8_t {
    random,  ///< The keys are the result.
    chosen,  ///< Each key seals a message.
};

/// What the sender offers.
struct Terms {
    Mode mode = Mode::random;
    std::uint32_t options = 2;    ///< n, from 2 to most_options.
    std::uint32_t transfers = 1;  ///< m, at least 1.
    std::uint64_t length = 0;     ///< What chosen messages are padded to.
    bool uniform = false;         ///< Random keys are mixed with the sender's coin.
    bool confirmed = false;       ///< The receiver of random keys answers a challenge.

    bool operator==(const Terms&) const = default;
};

/// Throws Error unless the terms are within the limits above. Compare them with what you expect before you
/// allocate or wait for anything.
[[nodiscard]] Terms read_terms(const Hello& hello);

/// One session. Both parties must give the same `context`, which may name them or their purpose.
class Sender {
public:
    explicit Sender(const Terms& terms, ByteView context = {}, const RandomSource& random = system_random);
    Sender(Sender&&) noexcept;
    Sender& operator=(Sender&&) noexcept;
    ~Sender();

    [[nodiscard]] const Hello& hello() const;

    /// Call it once, and before the next two.
    void begin(const Nonce& from_receiver);

    [[nodiscard]] const Digest& session() const;

    /// Takes the receiver's next points, and writes n keys for each. Throws Error at a bad point, or at more
    /// than m in all, and then takes no more.
    void derive_keys(ByteSpan keys, ByteView points);

    /// To be sent right after the hello, if the terms are uniform.
    [[nodiscard]] Digest coin_commitment() const;

    /// To be sent after the last point has come. Throws Error before that.
    [[nodiscard]] const Digest& coin() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

class Receiver {
public:
    /// Throws Error if the hello is malformed, or has a bad point.
    explicit Receiver(const Hello& hello, ByteView context = {}, RandomSource random = system_random);
    Receiver(Receiver&&) noexcept;
    Receiver& operator=(Receiver&&) noexcept;
    ~Receiver();

    [[nodiscard]] const Terms& terms() const;

    /// To be sent before the points.
    [[nodiscard]] const Nonce& nonce() const;

    [[nodiscard]] const Digest& session() const;

    /// For each of the next transfers, writes the point to send and the key that was chosen. Throws Error at
    /// more than m in all, or if a choice is n or more. The sender would see that failure, so fix n
    /// beforehand.
    void choose(ByteSpan points, ByteSpan keys, std::span<const std::uint32_t> choices);

    /// Throws Error unless the sender's coin is the one that it committed to.
    void check_coin(const Digest& commitment, const Digest& coin) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// ---- Two more rounds for random keys ----

/// Without this, a receiver can try many points and keep the one whose key it likes.
void mix_in_coin(ByteSpan keys, const Digest& coin);

/// It makes the receiver show that it has derived all its keys. Whether the receiver can answer may tell a
/// cheating sender if it has guessed some choices. So use it only with choices that are random.
struct Challenge {
    Bytes message;
    Secret<32> answer;

    /// Throws Error unless the receiver's answer is right.
    void check(const Digest& from_receiver) const;
};

[[nodiscard]] std::size_t challenge_bytes(const Terms& terms);

/// From all the sender's keys.
[[nodiscard]] Challenge make_challenge(const Terms& terms, ByteView keys);

/// From all the receiver's keys and choices. Throws Error if the challenge does not fit them.
[[nodiscard]] Digest answer_challenge(const Terms& terms, ByteView challenge, ByteView keys,
                                      std::span<const std::uint32_t> choices);

// ---- Chosen messages. Each function serves one transfer, and holds some hundred KiB. ----

struct Message {
    std::uint64_t size;
    std::function<void(std::uint64_t offset, ByteSpan out)> read;
};

/// Seals n messages, of at most terms.length bytes, under the n keys of a transfer.
void seal_messages(Sink& to_receiver, const Terms& terms, ByteView keys, std::span<const Message> messages);

/// Reads all of that, and passes on the sealed message that was chosen. What it reads and writes, and when,
/// does not depend on the choice. Throws Error if the source ends early.
/// A choice of n or more selects zeros, which do not open.
void select_message(Sink& sealed, Source& from_sender, const Terms& terms, std::uint32_t choice);

/// Throws Error if it was not sealed under that key, or is damaged. The sender must not see whether this
/// fails, nor how long it takes: close the channel first.
void open_message(Sink& message, Source& sealed, const Terms& terms, KeyView key);

}  // namespace lanewise::ot
