#include "crypto/ot/exchange.hpp"
#include "crypto/ot/labelled.hpp"
#include "crypto/ot/terms.hpp"

namespace lanewise::ot {
namespace {

/// What both parties keep.
struct Session {
    Terms terms;
    Hello hello;
    Digest id = {};
    uint64_t done = 0;
    bool failed = false;

    void identify(const Nonce& nonce, ByteView context) { sha3::sha3_256(id, {hello, nonce, context}); }

    /// Calls exchange(its first transfer, its place among these, its size, take) for each batch of the next
    /// transfers. If that throws, the session is over.
    template <class Exchange>
    void advance(size_t count, uint8_t* keys, Exchange exchange) {
        if (std::exchange(failed, true)) {
            fail(Fault::bad_input, "the session has failed, and takes no more");
        }
        if (count > terms.transfers - done) {
            fail(Fault::bad_input, "the session has no more than its {} transfers", terms.transfers);
        }
        curve25519::each_secret_batch(count, [&](size_t first, size_t size) {
            exchange(done + first, first, size, [&](std::span<KeyInput> inputs) {
                hash_inputs(keys, id, inputs);
                keys += key_bytes * inputs.size();
            });
        });
        done += count;
        failed = false;
    }

    [[nodiscard]] Digest commitment_to(const Digest& coin) const {
        Digest commitment;
        hash(commitment, "lw-ot-c1", hello, coin);
        return commitment;
    }
};

template <class Public>
Public draw_public(const RandomSource& random) {
    Public value{};
    random(value);
    return ct::declassified(value);  // It is sent.
}

}  // namespace

struct Sender::State : Session {
    SenderExchange exchange;
    Bytes context;
    Digest coin = {};
    bool begun = false;

    void require_begun(bool wanted) const {
        if (begun != wanted) {
            fail(Fault::bad_input, "a sender takes the receiver's nonce once, and before all else");
        }
    }
};

Sender::Sender(const Terms& terms, ByteView context, const RandomSource& random)
    : state_(new State{{terms, write_terms(terms)},
                       curve25519::leaving_no_trace<curve25519::batch_stack_bytes>(
                           [&] { return SenderExchange(terms.options, random); }),
                       {context.begin(), context.end()}}) {
    store(&state_->hello[nonce_offset], draw_public<Nonce>(random));
    store(&state_->hello[point_offset], state_->exchange.point());
    if (terms.uniform) {
        state_->coin = draw_public<Digest>(random);
    }
}

Sender::Sender(Sender&&) noexcept = default;
Sender& Sender::operator=(Sender&&) noexcept = default;
Sender::~Sender() = default;

const Hello& Sender::hello() const {
    return state_->hello;
}

void Sender::begin(const Nonce& from_receiver) {
    state_->require_begun(false);
    state_->begun = true;
    state_->identify(from_receiver, state_->context);
}

const Digest& Sender::session() const {
    state_->require_begun(true);
    return state_->id;
}

void Sender::derive_keys(ByteSpan keys, ByteView points) {
    state_->require_begun(true);
    const size_t count = points.size() / point_bytes;
    check_size("points", points.size(), count * point_bytes);
    check_size("keys", keys.size(), count * state_->terms.options * key_bytes);
    state_->advance(
        count, keys.data(), [&](uint64_t transfer, size_t first, size_t size, const TakeInputs& take) {
            state_->exchange.answer(transfer, points.subspan(point_bytes * first, point_bytes * size), take);
        });
}

Digest Sender::coin_commitment() const {
    if (!state_->terms.uniform) {
        fail(Fault::bad_input, "only a uniform session has a coin");
    }
    return state_->commitment_to(state_->coin);
}

const Digest& Sender::coin() const {
    if (!state_->terms.uniform || state_->done != state_->terms.transfers) {
        fail(Fault::bad_input, "only a uniform session has a coin, and only after its last point");
    }
    return state_->coin;
}

struct Receiver::State : Session {
    ReceiverExchange exchange;
    Nonce nonce;
    RandomSource random;
};

Receiver::Receiver(const Hello& hello, ByteView context, RandomSource random)
    : state_(new State{{read_terms(hello), hello},
                       {read_terms(hello).options, &hello[point_offset]},
                       draw_public<Nonce>(random),
                       std::move(random)}) {
    state_->identify(state_->nonce, context);
}

Receiver::Receiver(Receiver&&) noexcept = default;
Receiver& Receiver::operator=(Receiver&&) noexcept = default;
Receiver::~Receiver() = default;

const Terms& Receiver::terms() const {
    return state_->terms;
}

const Nonce& Receiver::nonce() const {
    return state_->nonce;
}

const Digest& Receiver::session() const {
    return state_->id;
}

void Receiver::choose(ByteSpan points, ByteSpan keys, std::span<const uint32_t> choices) {
    check_size("points", points.size(), choices.size() * point_bytes);
    check_size("keys", keys.size(), choices.size() * key_bytes);
    check_choices(state_->terms, choices);
    state_->advance(choices.size(), keys.data(),
                    [&](uint64_t transfer, size_t first, size_t size, const TakeInputs& take) {
                        state_->exchange.choose(transfer,
                                                points.subspan(point_bytes * first, point_bytes * size),
                                                choices.subspan(first, size), state_->random, take);
                    });
}

void Receiver::check_coin(const Digest& commitment, const Digest& coin) const {
    if (state_->commitment_to(coin) != commitment) {
        fail(Fault::rejected, "the sender's coin is not the one that it committed to");
    }
}

}  // namespace lanewise::ot
