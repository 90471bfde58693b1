#include <sys/wait.h>

#include <thread>

#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/pipeline.hpp"
#include "kem/held_output.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace lanewise::test::files_test {
namespace {

namespace fs = std::filesystem;

void write_file(const std::string& path, std::string_view text, io::OutputOptions options) {
    io::OutputFile file(path, options);
    file.write(as_bytes(text));
    file.commit();
}

}  // namespace

TEST_CASE("output appears whole or not at all, with or without anonymous files", "[io]") {
    for (const bool anonymous : {true, false}) {
        const TemporaryFolder folder;
        const std::string path = folder / "out";
        write_file(path, "old", {.anonymous = anonymous});
        fs::permissions(path, fs::perms(0640));
        io::OutputFile(path, {.anonymous = anonymous}).write(as_bytes("abandoned"));
        {
            io::OutputFile interrupted(path, {.anonymous = anonymous});
            interrupted.write(as_bytes("interrupted"));
            io::remove_temporaries();
            CHECK(folder.entries() == 1);
        }
        CHECK(as_text(read_file(path)) == "old");

        fs::create_symlink("out", folder / "link");
        write_file(folder / "link", "new", {.anonymous = anonymous});
        CHECK(as_text(read_file(path)) == "new");
        CHECK(fs::is_symlink(folder / "link"));
        CHECK(fs::status(path).permissions() == fs::perms(0640));
        write_file(path, "secret", {.secret = true, .anonymous = anonymous});
        CHECK(fs::status(path).permissions() == fs::perms(0600));
        CHECK(folder.entries() == 2);
    }
}

TEST_CASE("a fatal signal removes a named temporary file", "[io]") {
    const TemporaryFolder folder;
    const pid_t child = fork();
    if (child == 0) {
        cli::prepare_process();
        io::OutputFile file(folder / "out", {.anonymous = false});
        file.write(as_bytes("plaintext"));
        _exit(folder.entries() == 1 ? raise(SIGTERM) : 1);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM));
    CHECK(folder.entries() == 0);
}

TEST_CASE("a file that appears meanwhile is not replaced either", "[io]") {
    for (const bool anonymous : {true, false}) {
        const TemporaryFolder folder;
        {
            io::OutputFile late(folder / "key", {.replace = false, .anonymous = anonymous});
            write_file(folder / "key", "first", {.replace = false, .anonymous = anonymous});
            CHECK(mentions(error_of([&] { late.commit(); }), "exists"));
        }
        CHECK(as_text(read_file(folder / "key")) == "first");
        CHECK(folder.entries() == 1);
    }
}

TEST_CASE("a file is recognised under any name", "[io]") {
    const TemporaryFolder folder;
    CHECK(io::overwrites(folder / "a", folder / "./a"));
    write_file(folder / "a", "", {});
    fs::create_hard_link(folder / "a", folder / "hard");
    fs::create_symlink("a", folder / "soft");
    CHECK(io::overwrites(folder / "hard", folder / "soft"));
    CHECK(!io::overwrites(folder / "b", folder / "a"));
    CHECK(!io::overwrites("/dev/null", "/dev/null"));
}

TEST_CASE("reading stops at its limit, even without an end", "[io]") {
    const TemporaryFolder folder;
    write_file(folder / "five", "12345", {});
    CHECK(io::InputFile(folder / "five").read_all(5, "a test").size() == 5);
    CHECK(
        mentions(error_of([&] { (void)io::InputFile(folder / "five").read_all(4, "a test"); }), "too large"));
    CHECK(mentions(error_of([] { (void)io::InputFile("/dev/zero").read_all(100'000, "a test"); }),
                   "too large"));
}

TEST_CASE("the pipeline keeps the order when batches finish out of it", "[io]") {
    const Bytes input = Rng(1).bytes(5'000'123);
    for (const unsigned threads : {1U, 8U, 4096U}) {
        MemorySource source(input);
        MemorySink sink;
        const auto transform = [&](const io::Batch& batch) {
            std::ranges::copy(batch.input, batch.output.begin());
            std::this_thread::sleep_for(std::chrono::microseconds(batch.first_record * 7919 % 2000));
            return [&, batch] { sink.write(batch.output.first(batch.input.size())); };
        };
        const unsigned ran = io::run_pipeline({65536, 65536, false, transform}, source, threads);
        CHECK(ran == std::min(threads, 129U));
        CHECK(std::ranges::equal(sink.bytes(), input));
    }
}

TEST_CASE("output is held back up to its limit, and then flows in order", "[io]") {
    const Bytes data = Rng(9).bytes(99991);
    io::InputFile in("/dev/null");
    MemorySink out;
    cli::HeldOutput held(in, out, true);
    Bytes all;
    for (size_t i = 0; i < 170; ++i) {
        held.write(data);
        all.insert(all.end(), data.begin(), data.end());
        REQUIRE(out.bytes().size() == (all.size() <= size_t{16} << 20 ? 0 : all.size()));
    }
    CHECK(sha256_hex(out.bytes()) == sha256_hex(all));
}

}  // namespace lanewise::test::files_test
