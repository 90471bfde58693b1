#include "crypto/ot/exchange.hpp"

#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/sha3/kernels.hpp"

namespace lanewise::ot {

using namespace curve25519;

namespace {

static_assert(sizeof(KeyInput) == 112, "it is hashed as it lies in memory");

/// Uniform modulo L. The authors' program clamps them as for X25519, and so they are not.
SecretVector<Number> draw_scalars(size_t count, const RandomSource& random) {
    SecretBytes bytes(64 * count);
    random(bytes);
    SecretVector<Number> scalars(count);
    for (size_t i = 0; i < count; ++i) {
        scalars[i] = reduce(ByteView(bytes).subspan(64 * i).first<64>());
    }
    return scalars;
}

Strided<uint8_t> each(SecretVector<KeyInput>& inputs, Encoding KeyInput::*field) {
    return {(inputs.front().*field).data(), sizeof(KeyInput)};
}

Point sum_of(const Point& a, const Point& b) {
    Points sum(1);
    Points other(1);
    sum.set(0, a);
    other.set(0, b);
    sum.add(other);
    return sum.get(0);
}

/// 0, P, 2P, ..., with one in each lane.
SecretVector<Point> first_multiples(const Point& point, size_t count) {
    Points points(count);
    WindowScalars factors(count, ceil_log2(count));
    for (size_t i = 0; i < count; ++i) {
        points.set(i, point);
        factors.set(i, {{i}});
    }
    points.multiply(factors);
    SecretVector<Point> multiples(count);
    for (size_t i = 0; i < count; ++i) {
        multiples[i] = points.get(i);
    }
    return multiples;
}

/// The options of a transfer go in runs of this length, so that few multiples of U are kept.
constexpr size_t run_length = 128;

}  // namespace

SenderExchange::SenderExchange(uint32_t options, const RandomSource& random)
    : options_(options),
      y_(draw_scalars(1, random)),
      point_(ct::declassified(encode(base_multiple(fastest_design(), y_[0])))),  // It is sent.
      offsets_(first_multiples(
          base_multiple(fastest_design(), multiply_add(multiply_add(y_[0], {{64}}, {}), y_[0], {}))
              .negative(),
          lesser(options, run_length + 1))) {}

void SenderExchange::answer(uint64_t first, ByteView points, const TakeInputs& take) const {
    const size_t count = points.size() / point_bytes;
    Points theirs(count);
    for (size_t i = 0; const Defect defect : theirs.decode_vartime({points.data(), point_bytes})) {
        if (defect != Defect::none) {
            fail(Fault::bad_input, "the receiver's point for transfer {} {}", first + i, to_string(defect));
        }
        ++i;
    }
    theirs.twice(3);
    Points products(theirs);
    std::vector<Encoding> encodings(count);
    theirs.encode({encodings.front().data(), sizeof(Encoding)});
    WindowScalars y(count);
    for (size_t i = 0; i < count; ++i) {
        y.set(i, y_[0]);
    }
    products.multiply(y);

    // The keys of all these transfers share the lanes, so that neither n nor m need be large.
    size_t transfer = 0;
    size_t option = 0;
    each_batch(count * options_, [&](size_t /*first*/, size_t size) {
        SecretVector<KeyInput> inputs(size);
        Points shared(size);
        Points offsets(size);
        for (size_t i = 0; i < size; ++i) {
            if (option != 0 && option % run_length == 0) {
                products.set(transfer, sum_of(products.get(transfer), offsets_[run_length]));
            }
            shared.set(i, products.get(transfer));
            offsets.set(i, offsets_[option % run_length]);
            inputs[i].transfer = first + transfer;
            inputs[i].point = encodings[transfer];
            if (++option == options_) {
                option = 0;
                ++transfer;
            }
        }
        shared.add(offsets);
        shared.encode(each(inputs, &KeyInput::shared));
        take(inputs);
    });
}

ReceiverExchange::ReceiverExchange(uint32_t options, const uint8_t* sender_point)
    : choice_bits_(ceil_log2(options)) {
    const auto [point, defect] = decode_vartime(sender_point);
    if (defect != Defect::none) {
        fail(Fault::bad_input, "the sender's point {}", to_string(defect));
    }
    Points cleared(1);
    cleared.set(0, point);
    cleared.twice(3);
    comb_ = make_comb(cleared.get(0));
}

void ReceiverExchange::choose(uint64_t first, ByteSpan points, std::span<const uint32_t> choices,
                              const RandomSource& random, const TakeInputs& take) const {
    const size_t count = choices.size();
    const SecretVector<Number> scalars = draw_scalars(count, random);
    SecretVector<KeyInput> inputs(count);
    CombScalars x(count);
    CombScalars c(count, choice_bits_);
    for (size_t i = 0; i < count; ++i) {
        x.set(i, scalars[i]);
        c.set(i, {{choices[i]}});
        inputs[i].transfer = first + i;
    }
    Points sent(count);
    sent.add_multiples(base_comb, x);
    sent.add_multiples(comb_.data(), c);
    Points cleared(sent);
    cleared.twice(3);
    Points shared(count);
    shared.add_multiples(comb_.data(), x);

    sent.encode({points.data(), point_bytes});
    ct::declassify(points.data(), points.size());  // They are sent, and are uniform whatever the choices.
    cleared.encode(each(inputs, &KeyInput::point));
    shared.encode(each(inputs, &KeyInput::shared));
    take(inputs);
}

void hash_inputs(uint8_t* keys, const Digest& session, std::span<KeyInput> inputs) {
    for (KeyInput& input : inputs) {
        input.label = {'l', 'w', '-', 'o', 't', '-', 'v', '1'};
        input.session = session;
    }
    dispatch<sha3::Kernels>().sha3_256_many(
        {keys, key_bytes}, key_bytes, {reinterpret_cast<const uint8_t*>(inputs.data()), sizeof(KeyInput)},
        sizeof(KeyInput), inputs.size());
}

}  // namespace lanewise::ot
