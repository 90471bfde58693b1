// BIKE, and the thesis's QcBits, on files of bare bytes.
#include <nlohmann/json.hpp>

#include "kem/exchange.hpp"
#include "kem/failure_rate.hpp"
#include "kem/seal.hpp"
#include "lanewise/bike.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

using bike::ParameterSet;
using bike::shared_secret_bytes;

constexpr std::string_view reaction_attack = "the reaction attack breaks a key that is used more than once";

Kem::Decapsulate load_key(const ParameterSet& set, ByteView secret_key) {
    return [key = bike::PreparedKey(set, secret_key)](ByteSpan secrets, ByteView ciphertexts) {
        (void)bike::decapsulate_batch(secrets, ciphertexts, key);
    };
}

Kem kem_of(const ParameterSet& set) {
    Kem kem = {
        .keys = KeySizes(set),
        .ciphertext_bytes = set.ciphertext_bytes(),
        .batch_size = 32,
        .has_padding = true,
        .family = {},
        .check_public_key = [&set](ByteView key) { bike::check_public_key(set, key); },
        .check_ciphertext = [&set](ByteView ciphertext) { bike::check_ciphertext(set, ciphertext); },
        .encapsulate = [&set](ByteSpan secrets, ByteSpan ciphertexts,
                              ByteView key) { bike::encapsulate_batch(set, secrets, ciphertexts, key); },
        .load_key = [&set](ByteView key) { return load_key(set, key); },
    };
    for (const ParameterSet& other : bike::parameter_sets()) {
        kem.family.emplace_back(other.name, other.ciphertext_bytes());
    }
    return kem;
}

struct QcbitsTool : ExchangeTool {
    FailureRate failure_rate;

    void list_sets() const {
        std::string text = json ? "" : "set         r    d    t  public key  secret key  ciphertext\n";
        for (const ParameterSet& set : bike::parameter_sets()) {
            const nlohmann::ordered_json object = {
                {"format", "lanewise-qc-set/1"},
                {"name", set.name},
                {"r", set.r},
                {"d", set.d},
                {"t", set.t},
                {"public_key_bytes", set.public_key_bytes()},
                {"secret_key_bytes", set.secret_key_bytes()},
                {"ciphertext_bytes", set.ciphertext_bytes()},
                {"shared_secret_bytes", shared_secret_bytes},
            };
            text +=
                json ? object.dump() + '\n'
                     : fmt::format("{:6} {:6} {:4} {:4} {:11} {:11} {:11}\n", set.name, set.r, set.d, set.t,
                                   set.public_key_bytes(), set.secret_key_bytes(), set.ciphertext_bytes());
        }
        print(text);
    }

    [[nodiscard]] const ParameterSet& bike_set() const {
        if (set_name.starts_with("qcbits")) {
            fail(Fault::bad_input,
                 "no keys of '{}' are made; QcBits is qcbits-80, and qcbits-128 is for failure-rate only",
                 set_name);
        }
        return bike::parameter_set(set_name);
    }

    [[nodiscard]] Kem kem() const {
        if (set_name == qcbits80::name) {
            fail(Fault::bad_input, "{} is the thesis's research set; use seal and open with it", set_name);
        }
        return kem_of(bike_set());
    }

    [[nodiscard]] Sealer sealer() const {
        if (set_name != qcbits80::name) {
            fail(Fault::bad_input, "seal and open take only {}, not '{}'", qcbits80::name, set_name);
        }
        return {
            .keys = qcbits80_keys,
            .overhead = qcbits80::overhead_bytes,
            .weakness = reaction_attack,
            .check_public_key = qcbits80::check_public_key,
            .check_secret_key = qcbits80::check_secret_key,
            .seal = [](ByteSpan out, ByteView in, ByteView key) { qcbits80::seal(out, in, key); },
            .open = qcbits80::open,
        };
    }

    void keygen() const {
        if (set_name == qcbits80::name) {
            write_key_pair(qcbits80_keys, [](ByteSpan pk, ByteSpan sk, ByteView seed) {
                qcbits80::derive_keys(pk, sk, seed.first<qcbits80::seed_bytes>());
            });
            warn_research_only(reaction_attack);
            return;
        }
        const ParameterSet& set = bike_set();
        write_key_pair(KeySizes(set), [&](ByteSpan pk, ByteSpan sk, ByteView seed) {
            bike::derive_keys(set, pk, sk, seed.first<bike::seed_bytes>());
        });
    }
};

void declare(Command tool, QcbitsTool& job) {
    job.set_help = "bikel1, bikel3 or bikel5; keygen also takes qcbits-80";
    job.set_names = names_of(bike::parameter_sets());
    job.research_sets = {qcbits80::name};
    job.seed_bytes = bike::seed_bytes;
    Command sets = tool.verb("sets", "List BIKE's parameter sets and their sizes in bytes");
    sets.flag("--json", job.json, "Write JSON Lines");
    sets.examples("  qcbits-kem sets --json");
    sets.action([&job] { job.list_sets(); });
    job.declare_exchange(
        tool, "qcbits-kem", "bikel3", [&job] { job.keygen(); }, [&job] { return job.kem(); });
    job.set_help = "qcbits-80";
    job.set_names = job.research_sets;
    declare_sealing(tool, job, "qcbits-kem", "qcbits-80", [&job] { return job.sealer(); });
    job.failure_rate.declare(tool, job);
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::QcbitsTool job;
    return lanewise::cli::run_tool(argc, argv, "qcbits-kem", "The BIKE KEM, version 5.1, on raw files.",
                                   [&](lanewise::cli::Command tool) { declare(tool, job); });
}
