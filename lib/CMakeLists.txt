# All but the cryptanalysis.
add_library(lanewise_core_objects OBJECT
    arith/fixed_point.cpp
    arith/gf2m.cpp
    arith/integer.cpp
    arith/polynomial.cpp
    arith/polynomial_roots.cpp
    arith/primality.cpp
    arith/small_primes.cpp
    base/backend.cpp
    base/buffer.cpp
    base/ct.cpp
    base/sodium.cpp
    base/team.cpp
    base/threads.cpp
    crypto/aead/aead.cpp
    crypto/aes/ctr.cpp
    crypto/aes/gcm.cpp
    crypto/aes/key.cpp
    crypto/aes/openssl_enc.cpp
    crypto/aes/portable.cpp
    crypto/aes/table.cpp
    crypto/age/armor.cpp
    crypto/age/file.cpp
    crypto/age/header.cpp
    crypto/age/hybrid.cpp
    crypto/age/key_files.cpp
    crypto/age/key_store.cpp
    crypto/age/native_keys.cpp
    crypto/age/passphrase.cpp
    crypto/age/payload.cpp
    crypto/age/plugin.cpp
    crypto/age/primitives.cpp
    crypto/age/stanza.cpp
    crypto/age/suite.cpp
    crypto/age/xwing.cpp
    crypto/auth256/hasher.cpp
    crypto/auth256/mac.cpp
    crypto/auth256/modes.cpp
    crypto/auth256/portable.cpp
    crypto/cfs/portable.cpp
    crypto/cfs/sets.cpp
    crypto/cfs/sign.cpp
    crypto/cfs/verify.cpp
    crypto/curve25519/batch.cpp
    crypto/curve25519/designs.cpp
    crypto/curve25519/inverse.cpp
    crypto/curve25519/key_files.cpp
    crypto/curve25519/point.cpp
    crypto/curve25519/portable.cpp
    crypto/curve25519/scalars.cpp
    crypto/curve25519/sign.cpp
    crypto/curve25519/sum.cpp
    crypto/curve25519/verify.cpp
    crypto/curve25519/x25519.cpp
    crypto/ecdh/agreement.cpp
    crypto/ecdh/ecdh.cpp
    crypto/ecdh/key_files.cpp
    crypto/mcbits/batch.cpp
    crypto/mcbits/engine.cpp
    crypto/mcbits/kem.cpp
    crypto/mcbits/paper.cpp
    crypto/mcbits/parameter_sets.cpp
    crypto/mcbits/portable.cpp
    crypto/mlkem/kem.cpp
    crypto/mlkem/polynomial.cpp
    crypto/ot/exchange.cpp
    crypto/ot/messages.cpp
    crypto/ot/rounds.cpp
    crypto/ot/session.cpp
    crypto/ot/terms.cpp
    crypto/pairing/designs.cpp
    crypto/pairing/elements.cpp
    crypto/pairing/encoding.cpp
    crypto/pairing/evaluate.cpp
    crypto/pairing/groups.cpp
    crypto/pairing/loops.cpp
    crypto/pairing/numbers.cpp
    crypto/pairing/parameters.cpp
    crypto/pairing/portable.cpp
    crypto/pairing/product.cpp
    crypto/pairing/scalars.cpp
    crypto/qcbits/bgf.cpp
    crypto/qcbits/bike.cpp
    crypto/qcbits/portable.cpp
    crypto/qcbits/qcbits80.cpp
    crypto/qcbits/ring.cpp
    crypto/qcbits/sparse.cpp
    crypto/sha2/sha256.cpp
    crypto/sha2/sha512.cpp
    crypto/sha3/sponge.cpp
    curves/counting.cpp
    curves/curve.cpp
    curves/equation.cpp
    curves/sec1.cpp
    curves/standard.cpp
    curves/standard_table.cpp
    curves/validity.cpp
    io/base64.cpp
    io/bech32.cpp
    io/buffered_reader.cpp
    io/der.cpp
    io/growing_file.cpp
    io/hex.cpp
    io/input_file.cpp
    io/mapped_file.cpp
    io/output_file.cpp
    io/pem.cpp
    io/pipeline.cpp
    io/spool.cpp
    io/text.cpp
    io/text_stream.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/curve25519_tables.cpp
)

add_library(lanewise STATIC
    analysis/audit/class_number.cpp
    analysis/audit/facts.cpp
    analysis/audit/proofs.cpp
    analysis/audit/rules.cpp
    analysis/audit/seeds.cpp
    analysis/audit/sha1.cpp
    analysis/audit/workbench.cpp
    analysis/bada55/brainpool.cpp
    analysis/bada55/constants.cpp
    analysis/bada55/criteria.cpp
    analysis/bada55/description.cpp
    analysis/bada55/estimates.cpp
    analysis/bada55/hashes.cpp
    analysis/bada55/increment.cpp
    analysis/bada55/minimal.cpp
    analysis/bada55/nums.cpp
    analysis/bada55/portable.cpp
    analysis/bada55/powers.cpp
    analysis/bada55/procedure.cpp
    analysis/bada55/replay.cpp
    analysis/bada55/search.cpp
    analysis/bada55/seeds.cpp
    analysis/bada55/space.cpp
    analysis/bada55/vulnerability.cpp
    analysis/bit_flipping/failure_rate.cpp
    analysis/cm/candidate.cpp
    analysis/cm/class_polynomial.cpp
    analysis/cm/generator.cpp
    analysis/cm/model.cpp
    analysis/cm/recipe.cpp
    analysis/cm/search.cpp
    analysis/cm/sieve.cpp
    analysis/cm/split_primes.cpp
    analysis/cm/window.cpp
    analysis/cofactor/harvest.cpp
    analysis/cofactor/job.cpp
    analysis/cofactor/lines.cpp
    analysis/cofactor/nfs.cpp
    analysis/cofactor/sifter.cpp
    analysis/dlp/anomalous.cpp
    analysis/dlp/baby_giant.cpp
    analysis/dlp/group.cpp
    analysis/dlp/instance.cpp
    analysis/dlp/normal_basis.cpp
    analysis/dlp/pairing.cpp
    analysis/dlp/plant.cpp
    analysis/dlp/solve.cpp
    analysis/dlp/symmetry.cpp
    analysis/equihash/family.cpp
    analysis/equihash/portable.cpp
    analysis/equihash/solver.cpp
    analysis/equihash/strings.cpp
    analysis/equihash/verify.cpp
    analysis/factor/chains.cpp
    analysis/factor/complete.cpp
    analysis/factor/curves.cpp
    analysis/factor/device.cpp
    analysis/factor/factorization.cpp
    analysis/factor/levels.cpp
    analysis/factor/portable.cpp
    analysis/factor/programs.cpp
    analysis/factor/queue.cpp
    analysis/factor/schedule.cpp
    analysis/factor/trial_division.cpp
    analysis/factor/wide.cpp
    analysis/fpga/chapter.cpp
    analysis/fpga/host.cpp
    analysis/fpga/link.cpp
    analysis/fpga/model.cpp
    analysis/fpga/walk.cpp
    analysis/fsb/collide.cpp
    analysis/fsb/hasher.cpp
    analysis/fsb/matrix.cpp
    analysis/fsb/portable.cpp
    analysis/fsb/whirlpool.cpp
    analysis/rho/api.cpp
    analysis/rho/binary_portable.cpp
    analysis/rho/campaign.cpp
    analysis/rho/chapter.cpp
    analysis/rho/crew.cpp
    analysis/rho/engine.cpp
    analysis/rho/frobenius.cpp
    analysis/rho/frobenius_engines.cpp
    analysis/rho/herd.cpp
    analysis/rho/hunt.cpp
    analysis/rho/journal.cpp
    analysis/rho/lane_engine.cpp
    analysis/rho/measure.cpp
    analysis/rho/merge.cpp
    analysis/rho/plan.cpp
    analysis/rho/point_file.cpp
    analysis/rho/point_store.cpp
    analysis/rho/portable.cpp
    analysis/rho/replay.cpp
    analysis/rho/team.cpp
    analysis/rho/wide.cpp
    analysis/rho/wire.cpp
    analysis/wagner/chapter.cpp
    analysis/wagner/checkpoint.cpp
    analysis/wagner/collision.cpp
    analysis/wagner/constants.cpp
    analysis/wagner/forecast.cpp
    analysis/wagner/join.cpp
    analysis/wagner/list.cpp
    analysis/wagner/plan.cpp
    analysis/wagner/planner.cpp
    analysis/wagner/post.cpp
    analysis/wagner/scatter.cpp
    analysis/wagner/search.cpp
    analysis/wagner/store.cpp
    analysis/wagner/toy.cpp
    analysis/wagner/tree.cpp
    analysis/wagner/xor_lists.cpp
    analysis/xl/api.cpp
    analysis/xl/checkpoint.cpp
    analysis/xl/echelon.cpp
    analysis/xl/exhaustive.cpp
    analysis/xl/field.cpp
    analysis/xl/generator.cpp
    analysis/xl/krylov.cpp
    analysis/xl/macaulay.cpp
    analysis/xl/matrix.cpp
    analysis/xl/monomials.cpp
    analysis/xl/plan.cpp
    analysis/xl/portable.cpp
    analysis/xl/run.cpp
    analysis/xl/solver.cpp
    analysis/xl/system.cpp
    analysis/xl/tasks.cpp
    analysis/xl/text.cpp
    analysis/xl/toom.cpp
    analysis/xl/wiedemann.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/chain_tables.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/pi_parities.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/split_prime_tables.cpp
)
target_compile_features(lanewise INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)

# A part of the same objects, for what needs no more and should not wait for the rest. It is not installed.
add_library(lanewise_core STATIC $<TARGET_OBJECTS:lanewise_core_objects>)
target_sources(lanewise PRIVATE $<TARGET_OBJECTS:lanewise_core_objects>)

foreach(target IN ITEMS lanewise lanewise_core lanewise_core_objects)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/.>
        PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PUBLIC PkgConfig::sodium PkgConfig::gmp fmt::fmt Threads::Threads)
endforeach()

add_library(lanewise_generators STATIC ../circuits/circuit.cpp arith/integer.cpp arith/small_primes.cpp)
target_include_directories(lanewise_generators PUBLIC include . ../circuits)
target_link_libraries(lanewise_generators PUBLIC PkgConfig::gmp fmt::fmt)
lanewise_precompile(lanewise_generators)

set(LANEWISE_NATIVE_BUILD "" CACHE PATH "For a cross build: a native one of the same sources, whose generators it runs")
add_custom_target(lanewise_all_generators)

# A program that the build runs to write a source file.
function(lanewise_generator output name)
    if(LANEWISE_NATIVE_BUILD)
        add_executable(${name} IMPORTED GLOBAL)
        set_property(TARGET ${name} PROPERTY IMPORTED_LOCATION ${LANEWISE_NATIVE_BUILD}/lib/${name})
    else()
        add_executable(${name} ${ARGN})
        target_link_libraries(${name} PRIVATE lanewise_generators)
        lanewise_precompile(${name})
        add_dependencies(lanewise_all_generators ${name})
    endif()
    add_custom_command(OUTPUT ${output} COMMAND ${name} ${output} DEPENDS ${name})
endfunction()

lanewise_generator(split_prime_tables.cpp write-tables analysis/cm/write_tables.cpp analysis/cm/split_primes.cpp)
lanewise_generator(curve25519_tables.cpp write-curve25519 crypto/curve25519/write_tables.cpp)
lanewise_generator(chain_tables.cpp write-chains analysis/factor/write_chains.cpp analysis/factor/chains.cpp)
lanewise_generator(pi_parities.cpp write-pi analysis/fsb/write_pi.cpp arith/fixed_point.cpp)

lanewise_generator(sbox_circuit.hpp write-sbox ../circuits/write_sbox.cpp)
lanewise_generator(hash256_constants.hpp write-hash256 ../circuits/write_hash256.cpp)
lanewise_generator(koblitz_circuits.hpp write-koblitz
    ../circuits/write_koblitz.cpp ../circuits/products.cpp ../circuits/routine.cpp)
add_custom_target(lanewise_circuits DEPENDS sbox_circuit.hpp hash256_constants.hpp koblitz_circuits.hpp)
add_dependencies(lanewise lanewise_circuits)
add_dependencies(lanewise_core_objects lanewise_circuits)

# At -O3 gcc unrolls every loop over the emulated vectors, which doubles the code and triples the build.
set_source_files_properties(crypto/cfs/portable.cpp crypto/mcbits/portable.cpp crypto/qcbits/portable.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

set_property(SOURCE crypto/aes/table.cpp crypto/auth256/portable.cpp crypto/cfs/portable.cpp
                    crypto/curve25519/portable.cpp crypto/mcbits/portable.cpp crypto/pairing/portable.cpp
                    crypto/qcbits/portable.cpp curves/counting.cpp curves/equation.cpp
    APPEND PROPERTY COMPILE_OPTIONS ${lanewise_kernel_options})
lanewise_spare_ubsan(analysis/factor/portable.cpp analysis/rho/binary_portable.cpp analysis/rho/portable.cpp
                     analysis/bada55/portable.cpp analysis/equihash/portable.cpp analysis/xl/portable.cpp)

# Found here and not by __has_include, so that installing Valgrind later rebuilds the file.
find_path(VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(VALGRIND_INCLUDE_DIR)
    set_source_files_properties(base/ct.cpp PROPERTIES
        COMPILE_DEFINITIONS LANEWISE_HAVE_VALGRIND
        COMPILE_OPTIONS -idirafter${VALGRIND_INCLUDE_DIR})
endif()

install(TARGETS lanewise EXPORT lanewise INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/lanewise TYPE INCLUDE)

if(LANEWISE_FUZZ)
    # Coverage guides the fuzzer through the parsers. In the arithmetic it would only cost time.
    set(patterns ^io/ ^crypto/age/ /sec1 /key_files /checkpoint ot/terms ot/messages cofactor/job cofactor/lines
                 rho/point_file rho/wire xl/text /vulnerability dlp/instance)
    list(JOIN patterns "|" pattern)
    get_target_property(parsers lanewise SOURCES)
    get_target_property(core lanewise_core_objects SOURCES)
    list(APPEND parsers ${core})
    list(FILTER parsers INCLUDE REGEX "${pattern}")
    set_property(SOURCE ${parsers} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

foreach(target IN ITEMS lanewise lanewise_core_objects)
    lanewise_join(${target})
    lanewise_precompile(${target})
endforeach()
