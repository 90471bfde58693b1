// Random transfers, whose result is their keys. They stream, unless a further round needs all the keys.
#include "base/bits.hpp"
#include "base/scratch.hpp"
#include "io/input_file.hpp"
#include "ot/choices.hpp"
#include "ot/key_list.hpp"
#include "ot/options.hpp"
#include "support/private_spool.hpp"

namespace lanewise::transfer {
namespace {

/// As many as an extension of oblivious transfer starts from.
constexpr uint64_t default_transfers = 128;

constexpr uint64_t most_held_keys = uint64_t{1} << 17;

/// The receiver sends so many points at a time, and the sender works on them while the next are made.
constexpr size_t points_at_once = 64;

bool has_more_rounds(const ot::Terms& terms) {
    return terms.uniform || terms.confirmed;
}

ot::Terms terms_of(const Options& options) {
    const ot::Terms terms = {
        .options = static_cast<uint32_t>(options.choices.value_or(2)),
        .transfers = static_cast<uint32_t>(options.transfers.value_or(default_transfers)),
        .uniform = options.uniform,
        .confirmed = options.confirm};
    if (has_more_rounds(terms) && uint64_t{terms.options} * terms.transfers > most_held_keys) {
        fail(Fault::bad_input, "with --uniform or --confirm, -m times -n can be at most {}", most_held_keys);
    }
    return terms;
}

/// The seconds that a slow sender may need for the points that the channel's buffers hold: up to 4 MiB of
/// them.
double sender_backlog(const ot::Terms& terms) {
    return static_cast<double>(lesser(terms.transfers, size_t{1} << 17)) * (100e-6 + 5e-6 * terms.options);
}

template <class T>
ByteSpan bytes_of(std::span<T> values) {
    return {reinterpret_cast<uint8_t*>(values.data()), values.size_bytes()};
}

/// Their bias is below 2^-48 each.
void draw_choices(std::span<uint32_t> choices, uint32_t options) {
    SecretVector<uint64_t> words(choices.size());
    system_random(bytes_of(std::span(words)));
    std::ranges::transform(words, choices.begin(), [&](uint64_t word) {
        return static_cast<uint32_t>(uint128_t{word} * options >> 64);
    });
}

/// Room for `count` more at the end, after those that are held.
template <class T>
std::span<T> next_part(SecretVector<T>& all, size_t count, bool hold) {
    all.resize((hold ? all.size() : 0) + count);
    return std::span(all).last(count);
}

}  // namespace

void send_random(const Options& options) {
    options.check_paths({}, options.keys);
    const ot::Terms terms = terms_of(options);
    const bool hold = has_more_rounds(terms);
    KeyList list(options.keys, options.force);
    ot::Sender sender(terms, as_bytes(options.context));

    std::unique_ptr<Channel> channel = options.open_channel(true);
    channel->write(sender.hello());
    if (terms.uniform) {
        channel->write(sender.coin_commitment());
    }
    sender.begin(channel->receive<ot::Nonce>());
    list.begin("sender", terms, sender.session());
    channel->show_progress(uint64_t{ot::point_bytes} * terms.transfers, options.quiet);
    SecretBytes keys;
    const size_t at_once = lesser(points_at_once, ot::most_options / terms.options);
    for (uint64_t done = 0; done < terms.transfers; done += at_once) {
        Bytes points(ot::point_bytes * lesser(at_once, terms.transfers - done));
        (void)channel->read(points);
        sender.derive_keys(next_part(keys, points.size() * terms.options, hold), points);
        if (!hold) {
            list.add(keys);
        }
    }
    if (terms.uniform) {
        channel->write(sender.coin());
        ot::mix_in_coin(keys, sender.coin());
    }
    if (terms.confirmed) {
        const ot::Challenge challenge = ot::make_challenge(terms, keys);
        channel->write(challenge.message);
        challenge.check(channel->receive<ot::Digest>());
    }
    channel.reset();
    if (hold) {
        list.add(keys);
    }
    list.commit();
}

void receive_random(const Options& options) {
    const bool chosen = !options.choice_file.empty();
    options.check_paths(chosen ? std::vector{options.choice_file} : std::vector<std::string>(), options.keys);
    const ot::Terms terms = terms_of(options);
    const bool hold = has_more_rounds(terms);
    cli::PrivateSpool given;
    if (chosen) {
        io::InputFile file(options.choice_file);
        SecretVector<uint32_t> some;
        read_choices(file, file.name(), terms.transfers, terms.options, [&](uint32_t choice) {
            some.push_back(choice);
            if (some.size() == 4096) {
                given.write(bytes_of(std::span(some)));
                some.clear();
            }
        });
        given.write(bytes_of(std::span(some)));
    }
    KeyList list(options.keys, options.force);

    std::unique_ptr<Channel> channel = options.open_channel(false);
    const auto hello = channel->receive<ot::Hello>();
    if (const ot::Terms offered = ot::read_terms(hello); offered != terms) {
        fail(Fault::bad_input, "the sender offers {}, and we want {}", describe(offered), describe(terms));
    }
    ot::Receiver receiver(hello, as_bytes(options.context));
    const ot::Digest commitment = terms.uniform ? channel->receive<ot::Digest>() : ot::Digest();
    channel->allow(sender_backlog(terms));
    channel->write(receiver.nonce());
    list.begin("receiver", terms, receiver.session());
    channel->show_progress(uint64_t{ot::point_bytes} * terms.transfers, options.quiet);
    SecretBytes keys;
    SecretVector<uint32_t> choices;
    for (uint64_t done = 0; done < terms.transfers; done += points_at_once) {
        const std::span<uint32_t> next =
            next_part(choices, lesser(points_at_once, terms.transfers - done), hold);
        chosen ? (void)given.read(bytes_of(next)) : draw_choices(next, terms.options);
        Bytes points(ot::point_bytes * next.size());
        receiver.choose(points, next_part(keys, points.size(), hold), next);
        channel->write(points);
        if (!hold) {
            list.add(keys, choices);
        }
    }
    if (terms.uniform) {
        const auto coin = channel->receive<ot::Digest>();
        receiver.check_coin(commitment, coin);
        ot::mix_in_coin(keys, coin);
    }
    if (terms.confirmed) {
        Bytes challenge(ot::challenge_bytes(terms));
        (void)channel->read(challenge);
        channel->write(ot::answer_challenge(terms, challenge, keys, choices));
    }
    channel.reset();
    if (hold) {
        list.add(keys, choices);
    }
    list.commit();
}

}  // namespace lanewise::transfer
