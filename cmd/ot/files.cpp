// One file out of several.
#include "base/ct.hpp"
#include "io/input_file.hpp"
#include "ot/choices.hpp"
#include "ot/options.hpp"
#include "support/output.hpp"
#include "support/private_spool.hpp"
#include "support/values.hpp"

namespace lanewise::transfer {
namespace {

auto version_of(const io::InputFile& file) {
    struct stat status {};
    if (fstat(file.descriptor(), &status) != 0) {
        io::fail_system(file.name(), "read");
    }
    return std::tuple(status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec);
}

/// A file is opened anew for each piece, since there may be more than a process can hold open. What does not
/// say how long it is, such as a pipe, is copied first.
ot::Message offer(const std::string& path, cli::PrivateSpool& copies) {
    io::InputFile file(path);
    if (file.size().value_or(0) == 0) {
        const uint64_t start = copies.size();
        copies.write_all(file);
        return {copies.size() - start,
                [&copies, start](uint64_t offset, ByteSpan out) { copies.read_at(start + offset, out); }};
    }
    return {*file.size(), [&path, version = version_of(file)](uint64_t offset, ByteSpan out) {
                const io::InputFile again(path);
                again.read_at(offset, out);
                if (version_of(again) != version) {
                    fail(Fault::system, "{}: it changed while it was on offer", again.name());
                }
            }};
}

void check_offer(const ot::Terms& terms, const Options& options, uint64_t max_size) {
    if (terms.mode != ot::Mode::chosen || terms.transfers != 1 ||
        terms.options != options.choices.value_or(terms.options)) {
        fail(Fault::bad_input, "the sender offers {}, and we want 1 of {} files", describe(terms),
             options.choices ? std::to_string(*options.choices) : "its");
    }
    if (terms.length * terms.options > max_size) {
        fail(Fault::bad_input,
             "the sender's {} files are too large, at {} in all; --max-size raises the limit", terms.options,
             cli::format_bytes(static_cast<double>(terms.length * terms.options)));
    }
}

}  // namespace

void send_files(const Options& options) {
    if (options.files.size() < 2 || options.files.size() > ot::most_options) {
        fail(Fault::bad_input, "offer from 2 to {} files, or use --random", ot::most_options);
    }
    options.check_paths(options.files, "");
    cli::PrivateSpool copies;
    std::vector<ot::Message> messages;
    ot::Terms terms = {ot::Mode::chosen, static_cast<uint32_t>(options.files.size())};
    for (const std::string& path : options.files) {
        terms.length = std::max(terms.length, messages.emplace_back(offer(path, copies)).size);
    }
    ot::Sender sender(terms, as_bytes(options.context));

    const std::unique_ptr<Channel> channel = options.open_channel(true);
    channel->write(sender.hello());
    sender.begin(channel->receive<ot::Nonce>());
    SecretBytes keys(ot::key_bytes * terms.options);
    sender.derive_keys(keys, channel->receive<std::array<uint8_t, ot::point_bytes>>());
    channel->show_progress(terms.length * terms.options, options.quiet);
    ot::seal_messages(*channel, terms, keys, messages);
}

/// Until the channel is closed, nothing depends on the choice: not even whether the sender has such a file.
void receive_file(const Options& options) {
    if (options.choice_file.empty()) {
        fail(Fault::bad_input, "--choice-file is required, unless the transfers are --random");
    }
    options.check_paths({options.choice_file}, options.output);
    const uint64_t max_size = cli::parse_size(options.max_size, "--max-size", 0);
    io::InputFile choice_file(options.choice_file);
    uint32_t wish = 0;
    read_choices(choice_file, choice_file.name(), 1,
                 static_cast<uint32_t>(options.choices.value_or(ot::most_options)),
                 [&](uint32_t choice) { wish = choice; });
    io::OutputFile out(options.output);
    cli::refuse_terminal(out, "use -o FILE");

    std::unique_ptr<Channel> channel = options.open_channel(false);
    const auto hello = channel->receive<ot::Hello>();
    const ot::Terms terms = ot::read_terms(hello);
    check_offer(terms, options, max_size);
    const auto choice = static_cast<uint32_t>(wish & ct::less_mask(wish, terms.options));
    ot::Receiver receiver(hello, as_bytes(options.context));
    std::array<uint8_t, ot::point_bytes> point{};
    Secret<ot::key_bytes> key;
    receiver.choose(point, key, {&choice, 1});
    channel->write(receiver.nonce());
    channel->write(point);
    channel->show_progress(terms.length * terms.options, options.quiet);
    cli::PrivateSpool sealed;
    ot::select_message(sealed, *channel, terms, choice);
    channel.reset();

    if (choice != wish) {
        fail(Fault::bad_input, "{}: the sender had {} files, so the choice had to be from 0 to {}",
             choice_file.name(), terms.options, terms.options - 1);
    }
    ot::open_message(out, sealed, terms, key.span());
    out.commit();
}

}  // namespace lanewise::transfer
