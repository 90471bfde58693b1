// One libFuzzer program for all parsers; LANEWISE_FUZZ_TARGET picks one. An Error is a right answer to any
// input.
#include <cstdlib>
#include <map>

#include "analysis/bada55/vulnerability.hpp"
#include "analysis/cofactor/harvest.hpp"
#include "analysis/rho/point_file.hpp"
#include "analysis/wagner/checkpoint.hpp"
#include "analysis/wagner/collision.hpp"
#include "analysis/wagner/forecast.hpp"
#include "analysis/xl/solver.hpp"
#include "analysis/xl/text.hpp"
#include "base/append.hpp"
#include "base/bits.hpp"
#include "base/sodium.hpp"
#include "bench/results.hpp"
#include "crypto/age/armor.hpp"
#include "crypto/age/key_files.hpp"
#include "crypto/age/plugin.hpp"
#include "crypto/age/stanza.hpp"
#include "crypto/curve25519/key_files.hpp"
#include "crypto/ecdh/key_files.hpp"
#include "crypto/ot/terms.hpp"
#include "ecc/report.hpp"
#include "ecc/seed_message.hpp"
#include "fpga/cells.hpp"
#include "io/bech32.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "io/pem.hpp"
#include "io/text.hpp"
#include "io/text_stream.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/cfs.hpp"
#include "lanewise/equihash.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "lanewise/qcbits.hpp"
#include "nfs/journal.hpp"
#include "ot/choices.hpp"
#include "pairing/hex_lines.hpp"
#include "rho/instance_file.hpp"
#include "sandy/request.hpp"
#include "sums/lines.hpp"
#include "wagner/columns.hpp"

namespace lanewise {
namespace {

void require(bool property) {
    if (!property) {
        std::abort();
    }
}

SecretBytes sample(const std::string& name) {
    return io::InputFile(LANEWISE_TEST_DATA "/" + name).read_all(1 << 20, "a sample");
}

/// The fuzzer cannot forge a file, so whatever is released is the samples' plaintext.
void fuzz_file(ByteView input) {
    static const SecretBytes plaintext = sample("plain.txt");
    static const auto identities =
        age::parse_identity_file(concatenate<Bytes>({sample("x25519.key"), sample("xwing.key"),
                                                     sample("long.key"), sample("bike.key")}),
                                 "keys");
    MemorySource described(input);
    (void)age::inspect(described);
    MemorySource source(input);
    MemorySink sink;
    age::decrypt(sink, source, identities);
    require(sink.bytes() == plaintext);
}

void fuzz_stanza(ByteView input) {
    MemorySource source(input);
    io::BufferedReader buffered(source, 16);
    age::StanzaReader reader(buffered, 4096, "input");
    SecretBytes again;
    age::append_stanza(again, reader.read_stanza(reader.read_line()));
    require(std::ranges::equal(again, reader.text()));
}

void fuzz_armor(ByteView input) {
    MemorySource source(input);
    age::ArmorReader reader(source);
    Bytes bytes(input.size());
    bytes.resize(io::read_fully(reader, bytes));
    MemorySink sink;
    age::ArmorWriter writer(sink);
    writer.write(bytes);
    writer.finish();
    std::string given(io::trim(as_text(input)));
    std::erase(given, '\r');
    require(given + '\n' == as_text(sink.bytes()));
}

void fuzz_base64(ByteView input) {
    for (const io::Padding padding : {io::Padding::none, io::Padding::required}) {
        const auto bytes = io::from_base64(as_text(input), padding);
        require(!bytes || std::ranges::equal(io::to_base64(*bytes, padding), input));
    }
    require(io::from_base64_vartime(as_text(input)).has_value() ==
            io::from_base64(as_text(input), io::Padding::required).has_value());
}

/// Random text never has a valid checksum, so the input also serves as the data of each kind of key.
void fuzz_key_data(ByteView input) {
    constexpr std::array prefixes = {"age1",
                                     "age1pq1",
                                     "age1mcbits1",
                                     "age1qcbits1",
                                     "AGE-SECRET-KEY-1",
                                     "AGE-SECRET-KEY-PQ-1",
                                     "AGE-PLUGIN-MCBITS-1",
                                     "AGE-PLUGIN-QCBITS-1"};
    const size_t kind = input.empty() ? 0 : input[0] % prefixes.size();
    const ByteView data = input.subspan(input.empty() ? 0 : 1);
    const SecretBytes text = io::to_bech32(prefixes[kind], data);
    require(std::ranges::equal(io::from_bech32(prefixes[kind], as_text(text)), data));
    require(kind < 4 ? age::parse_recipient(as_text(text)) != nullptr
                     : age::parse_identity(as_text(text)) != nullptr);
}

template <void (*Serve)(Sink&, Source&)>
void fuzz_plugin(ByteView input) {
    MemorySource source(input);
    MemorySink sink;
    Serve(sink, source);
    require(as_text(sink.bytes()).ends_with("-> done\n\n"));
}

/// The frozen samples of the research systems.
struct Research {
    const mceliece::ParameterSet& paper_set = mcbits_paper::parameter_set("mcbits-11-2048-27");
    const cfs::ParameterSet& cfs_set = cfs::parameter_set("cfs-12-6");
    SecretBytes paper_key = io::InputFile(LANEWISE_TEST_DATA "/mcbits-11-2048-27.sk").read_all(9999, "a key");
    SecretBytes cfs_key = io::InputFile(LANEWISE_TEST_DATA "/cfs-12-6.sk").read_all(9999, "a key");
    SecretBytes plain = io::InputFile(LANEWISE_TEST_DATA "/plain.txt").read_all(9999, "a message");
    Bytes cfs_public_key = Bytes(cfs_set.public_key_bytes());
    Bytes signature = cfs::Signer(cfs_set, cfs_key).sign(cfs::Digest(plain));

    Research() {
        SecretBytes again(cfs_key.size());
        cfs::derive_keys(cfs_set, cfs_public_key, again, ByteView(cfs_key).subspan<32, 32>());
    }
};

const Research& research() {
    static const Research keys;
    return keys;
}

void fuzz_sealed(ByteView input) {
    const Research& keys = research();
    SecretBytes message(input.size() - std::min(input.size(), mcbits_paper::overhead_bytes(keys.paper_set)));
    mcbits_paper::open(keys.paper_set, message, input, keys.paper_key);
    require(message == keys.plain);
}

void fuzz_cfs_key(ByteView input) {
    (void)cfs::Signer(research().cfs_set, input);
    require(std::ranges::equal(input, research().cfs_key));
}

void fuzz_cfs_signature(ByteView input) {
    const Research& keys = research();
    require(cfs::verify(keys.cfs_set, cfs::Digest(keys.plain), input, keys.cfs_public_key) ==
            std::ranges::equal(input, keys.signature));
}

/// Random bytes never make a key, so the input is read as changes to good data: an offset and a byte each.
SecretBytes changed(SecretBytes data, ByteView changes) {
    for (size_t i = 0; i + 3 <= std::min<size_t>(changes.size(), 12); i += 3) {
        data[load<uint16_t>(&changes[i]) % data.size()] ^= changes[i + 2];
    }
    return data;
}

/// Under any key that passes its checks, the good ciphertext has its secret, and no other does.
void fuzz_bike(ByteView input) {
    const bike::ParameterSet& set = bike::parameter_set("bikel1");
    static bike::SharedSecret secret;
    static const auto good = [&] {
        Bytes public_key(set.public_key_bytes());
        SecretBytes data(set.secret_key_bytes() + set.ciphertext_bytes());
        bike::derive_keys(set, public_key, ByteSpan(data).first(set.secret_key_bytes()), Secret<64>().span());
        secret = bike::encapsulate(set, ByteSpan(data).last(set.ciphertext_bytes()), public_key);
        return data;
    }();
    const SecretBytes data = changed(good, input);
    const ByteView ciphertext = ByteView(data).last(set.ciphertext_bytes());
    require(std::ranges::equal(
                bike::decapsulate(set, ciphertext, ByteView(data).first(set.secret_key_bytes())), secret) ==
            std::ranges::equal(ciphertext, ByteView(good).last(ciphertext.size())));
}

void fuzz_qcbits(ByteView input) {
    static const auto good = concatenate<SecretBytes>({sample("qcbits-80.sk"), sample("qcbits-80.sealed")});
    const SecretBytes data = changed(good, input);
    const ByteView sealed = ByteView(data).subspan(qcbits80::secret_key_bytes);
    SecretBytes message(sealed.size() - qcbits80::overhead_bytes);
    qcbits80::open(message, sealed, ByteView(data).first(qcbits80::secret_key_bytes));
    require(message == research().plain && std::ranges::equal(sealed, ByteView(good).last(sealed.size())));
}

void audit_curves(ByteView file) {
    for (const auto& entry : cli::read_curve_file(file, "input")) {
        const auto* const stated = std::get_if<cli::StatedCurve>(&entry);
        if (stated != nullptr && arith::bit_length(stated->curve.p) <= 80) {
            const cli::Report report({stated->curve}, "", cli::Knowledge({}, {}),
                                     {.products = 50'000, .progress = {}});
            require(!report.to_json().empty() && !report.to_table().empty());
        }
    }
}

void fuzz_curve_der(ByteView input) {
    static const auto good = concatenate<SecretBytes>({curvegen::generate({.bits = 64}, {}).der});
    audit_curves(changed(good, input));
}

void fuzz_curve_key(ByteView input) {
    static const SecretBytes good = io::read_pem(sample("curve.key"), "key").at(0).der;
    (void)io::read_pem(input, "input");
    require(!ecdh::read_private_key(changed(good, input.first(std::min<size_t>(input.size(), 9))), "input")
                 .point.empty());
}

void fuzz_seed_message(ByteView input) {
    const std::string line = cli::SeedMessage::parse(input, "input", "state").line("state");
    require(cli::SeedMessage::parse(as_bytes(line), "input", "state").line("state") == line);
}

void fuzz_job(ByteView input) {
    const cofactor::Job job = cofactor::read_job(input, "input", {9, 9, 20, 20, 40, std::nullopt});
    require(job[0].polynomial.size() > 1 && job[1].polynomial.size() > 1);
}

void fuzz_survivors(ByteView input) {
    static const cofactor::Job job = cofactor::read_job(sample("follow/job"), "job", {});
    static factor::CpuDevice device;
    static cofactor::Sifter sifter(job, {}, device);
    const cofactor::Harvest found = harvest(sifter, job, as_text(input), 1, "");
    require(std::cmp_equal(std::ranges::count(found.relations, '\n'), found.tally.relations()));
}

void fuzz_text(ByteView input) {
    MemorySource source(input);
    io::PlainText text(source);
    io::TextBlocks blocks(text, {3, 1, 1 + input.size() / 4});
    uint64_t line = 1;
    while (const std::optional<io::TextBlock> block = blocks.next()) {
        require(block->first_line == line && block->text.find('\r') == std::string::npos);
        line = block->next_line;
    }
}

void fuzz_checkpoint(ByteView input) {
    const std::string text = nfs::Checkpoint::parse(input, "input").text();
    require(nfs::Checkpoint::parse(as_bytes(text), "input").text() == text);
}

/// Any bytes are a name that a list keeps, and whatever parses as a line is written back as the same entry.
void fuzz_tag_list(ByteView input) {
    const cli::ListFormat format = {"auth256", "tag", {12, 64}, "file"};
    const auto survives = [&](const cli::ListEntry& entry) {
        for (const std::string& line : {entry.text(), format.json(entry)}) {
            const std::optional<cli::ListEntry> read =
                format.parse(line.substr(0, line.find_first_of("\r\n")));
            require(read && read->name == entry.name && read->sum == entry.sum);
        }
    };
    const std::string_view text = as_text(input);
    survives({Bytes(32), 'x' + std::string(text.substr(0, text.find('\0')))});
    if (const std::optional<cli::ListEntry> entry = format.parse(text.substr(0, text.find('\n')))) {
        survives(*entry);
    }
}

/// The input also serves as the payload of a block that must be found again. It is inverted there, or the
/// fuzzer would copy a checksum that it saw compared to where it completes a block of its own.
void fuzz_points(ByteView input) {
    rho::Writer payload;
    for (size_t at = 0; at + 8 <= input.size(); at += 8) {
        payload << ~load<uint64_t>(&input[at]);
    }
    MemorySink file;
    file.write(input);
    rho::write_block(file, rho::BlockKind::points, {}, payload);
    MemorySource source(file.bytes());
    std::vector<uint64_t> last;
    rho::scan_blocks(source, [&](rho::Block block) {
        const std::span<const uint64_t> words = block.payload.rest();
        last.assign(words.begin(), words.end());
    });
    require(last == payload.words);

    std::ranges::transform(last, last.begin(), std::bit_not());
    rho::Reader reader(last);
    require(reader.plan().trail_steps() != 0);
    const size_t bits = arith::bit_length(reader.integer());
    require(bits + 128 * reader.haul().records.size() <= 64 * last.size());
}

void fuzz_key25519(ByteView input) {
    using namespace curve25519;
    const Key key =
        read_key(input, "input",
                 input.size() % 2 == 0 ? WantedKey{KeyType::ed25519, KeyHalf::private_key} : WantedKey{});
    const Key again =
        read_key(write_key(key, static_cast<KeyFormat>(input.size() % 5)), "again", {key.type, key.half});
    require(std::ranges::equal(key.bytes, again.bytes));
}

/// Where a general parser reads the line too, it must find the same.
void fuzz_request(ByteView input) {
    constexpr std::array<sandy::Member, 2> members = {{{"u", 2}, {"msg", 0}}};
    const std::vector<SecretBytes> values = sandy::read_request(as_text(input), members);
    const auto general = nlohmann::json::parse(as_text(input), nullptr, false);
    require(values[0].size() == 2);
    require(general.is_discarded() ||
            (values[0] == cli::hex_member(general, "u") &&
             values[1] == io::from_hex(io::without_hex_prefix(cli::text_member(general, "msg")))));
}

void fuzz_choices(ByteView input) {
    MemorySource source(input);
    const auto options = static_cast<uint32_t>(2 + input.size() % 2 * 99);
    size_t count = 0;
    transfer::read_choices(source, "input", 3, options,
                           [&](uint32_t choice) { require(choice < options && ++count <= 3); });
    require(count == 3);
}

void fuzz_ot_hello(ByteView input) {
    const auto hello = input.empty() ? ot::Hello() : load_at_most<ot::Hello>(input.data(), input.size());
    require(std::equal(hello.begin(), hello.begin() + ot::nonce_offset,
                       ot::write_terms(ot::read_terms(hello)).begin()));
}

/// The fuzzer cannot forge a message, so whatever opens is the sample.
void fuzz_ot_sealed(ByteView input) {
    static const SecretBytes plaintext = sample("plain.txt");
    const ot::Terms terms = {ot::Mode::chosen, 2, 1, plaintext.size()};
    MemorySource wire(input);
    MemorySink sealed;
    ot::select_message(sealed, wire, terms, 1);
    MemorySource kept(sealed.bytes());
    MemorySink message;
    ot::open_message(message, kept, terms, Secret<ot::key_bytes>().span());
    require(message.bytes() == plaintext);
}

/// The size of the pieces changes nothing of what they come to.
void fuzz_hex_lines(ByteView input) {
    const auto read = [&](size_t piece_bytes) {
        MemorySource source(input);
        pairing::HexLines lines(source, piece_bytes);
        std::string all;
        for (std::vector<pairing::Piece> pieces; !(pieces = lines.next(3)).empty();) {
            for (const pairing::Piece& piece : pieces) {
                require(piece.bytes.size() == piece_bytes ||
                        (piece.is_last && piece.bytes.size() < piece_bytes));
                all += io::to_hex(piece.bytes) +
                       (piece.is_last ? std::to_string(piece.line) + piece.error + '\n' : "");
            }
        }
        return all;
    };
    require(read(1) == read(192));
}

/// Any bytes of the right length are indices, and chance gives no solution.
void fuzz_equihash(ByteView input) {
    const equihash::Parameters parameters(input.size() % 2 == 0 ? 96 : 144, 5);
    Bytes encoded(input.begin(), input.end());
    encoded.resize(parameters.encoded_bytes());
    const equihash::Solution solution = equihash::decode(parameters, encoded);
    require(equihash::encode(parameters, solution) == encoded &&
            equihash::find_flaw(parameters, input, solution));
}

void fuzz_mq(ByteView input) {
    const xl::System system =
        xl::read_system(input, "input", input.size() % 2 == 0 ? &xl::field_of(31) : nullptr);
    require(xl::key_of(system, {}) ==
            xl::key_of(xl::read_system(as_bytes(xl::write_system(system)), "again"), {}));
}

/// The fuzzer cannot forge a digest, so the input is also given one.
Bytes with_digest(ByteView input) {
    return concatenate<Bytes>({input, Digest().add(input).finish()});
}

void fuzz_wagner_checkpoint(ByteView input) {
    static const wagner::Traits traits = wagner::Collision(wagner::Toy(6)).traits(4);
    const wagner::Checkpoint checkpoint = wagner::Checkpoint::parse(with_digest(input));
    require(wagner::Checkpoint::parse(checkpoint.bytes()).bytes() == checkpoint.bytes());
    checkpoint.check(traits);
    require(wagner::forecast(traits, checkpoint.plan).memory > 0);
}

void fuzz_xl_checkpoint(ByteView input) {
    const xl::Checkpoint checkpoint = xl::Checkpoint::parse(with_digest(input));
    require(xl::Checkpoint::parse(checkpoint.bytes()).entries == checkpoint.entries);
}

using Target = void (*)(ByteView);

Target chosen_target() {
    const std::map<std::string_view, Target> targets = {
        {"file", fuzz_file},
        {"stanza", fuzz_stanza},
        {"armor", fuzz_armor},
        {"base64", fuzz_base64},
        {"key-data", fuzz_key_data},
        {"plugin-recipient", fuzz_plugin<age::serve_recipient_v1>},
        {"plugin-identity", fuzz_plugin<age::serve_identity_v1>},
        {"sealed", fuzz_sealed},
        {"bike", fuzz_bike},
        {"qcbits", fuzz_qcbits},
        {"curve", audit_curves},
        {"curve-der", fuzz_curve_der},
        {"seed-message", fuzz_seed_message},
        {"curve-key", fuzz_curve_key},
        {"certificate",
         [](ByteView in) {
             require(cli::looks_like_json(in) ? !cli::check_certificates(in, "input").empty()
                                              : cli::parse_factors(in, "input").size() <= in.size());
         }},
        {"job", fuzz_job},
        {"survivors", fuzz_survivors},
        {"text", fuzz_text},
        {"checkpoint", fuzz_checkpoint},
        {"tag-list", fuzz_tag_list},
        {"instance", [](ByteView in) { require(cli::read_instance(in, "input").order > 0); }},
        {"cells", [](ByteView in) { require(cli::read_syntheses(in, "input")[0].cells.size(1).slices > 0); }},
        {"points", fuzz_points},
        {"key25519", fuzz_key25519},
        {"request", fuzz_request},
        {"choices", fuzz_choices},
        {"ot-hello", fuzz_ot_hello},
        {"ot-sealed", fuzz_ot_sealed},
        {"hex-lines", fuzz_hex_lines},
        {"mq", fuzz_mq},
        {"xl-checkpoint", fuzz_xl_checkpoint},
        {"vulnerability",
         [](ByteView in) { (void)bada55::Vulnerability::parse(as_text(in))->is_in_coefficient({in}); }},
        {"wagner-checkpoint", fuzz_wagner_checkpoint},
        {"columns", [](ByteView in) { (void)wagner::Toy(6).flaw(cli::read_columns(in, "input")); }},
        {"equihash", fuzz_equihash},
        {"cfs-key", fuzz_cfs_key},
        {"cfs-signature", fuzz_cfs_signature},
        {"recipients", [](ByteView in) { require(!age::parse_recipient_file(in, "input").empty()); }},
        {"identities", [](ByteView in) { require(!age::parse_identity_file(in, "input").empty()); }},
        {"seed", [](ByteView in) { require(io::parse_key_material(in, 4).size() == 4); }},
        {"results",
         [](ByteView in) {
             const auto results = bench::parse_results(in, "input");
             require(!bench::compare(results, results, in.size() % 2 == 0).empty());
         }},
    };
    const char* const name = std::getenv("LANEWISE_FUZZ_TARGET");
    return targets.at(name == nullptr ? "file" : name);
}

}  // namespace
}  // namespace lanewise

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const lanewise::Target target = lanewise::chosen_target();
    try {
        target({data, size});
    } catch (const lanewise::Error& error) {
        lanewise::require(error.fault() != lanewise::Fault::system);
    }
    return 0;
}
