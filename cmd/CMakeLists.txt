add_library(lanewise_cli STATIC
    support/command.cpp
    support/completion.cpp
    support/console.cpp
    support/flag_words.cpp
    support/json.cpp
    support/key_guard.cpp
    support/memory.cpp
    support/output.cpp
    support/passphrase.cpp
    support/private_spool.cpp
    support/process.cpp
    support/progress.cpp
    support/symmetric_key.cpp
    support/values.cpp
)
target_include_directories(lanewise_cli PUBLIC .)
target_link_libraries(lanewise_cli PUBLIC lanewise_core nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
set_source_files_properties(support/command.cpp PROPERTIES
    COMPILE_DEFINITIONS LANEWISE_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -Os)

add_library(lanewise_file_tools STATIC
    files/decrypt.cpp
    files/encrypt.cpp
    files/keygen.cpp
    files/keys.cpp
    files/plugin.cpp
    files/transfer.cpp
)
target_link_libraries(lanewise_file_tools PUBLIC lanewise_cli)

add_library(lanewise_raw_tools STATIC
    kem/exchange.cpp
    kem/failure_rate.cpp
    kem/held_output.cpp
    kem/seal.cpp
    kem/sets.cpp
    raw/raw_tool.cpp
)
target_link_libraries(lanewise_raw_tools PUBLIC lanewise_cli lanewise)

add_library(lanewise_curve_tools STATIC
    ecc/agreement.cpp
    ecc/curve_files.cpp
    ecc/curve_tool.cpp
    ecc/generate.cpp
    ecc/keys.cpp
    ecc/knowledge.cpp
    ecc/report.cpp
    ecc/seed_message.cpp
)
target_link_libraries(lanewise_curve_tools PUBLIC lanewise_cli lanewise)
target_compile_options(lanewise_curve_tools PRIVATE ${lanewise_light})

add_library(lanewise_nfs_tool STATIC
    nfs/complaints.cpp
    nfs/factor.cpp
    nfs/inputs.cpp
    nfs/journal.cpp
    nfs/options.cpp
    nfs/sift.cpp
    nfs/stats.cpp
)
target_link_libraries(lanewise_nfs_tool PUBLIC lanewise_cli lanewise lanewise_gpu)
set_source_files_properties(nfs/journal.cpp nfs/stats.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_library(lanewise_symmetric_tools STATIC
    aes/ctr.cpp
    aes/gcm.cpp
    aes/options.cpp
    mac/run.cpp
    mac/tagger.cpp
    sums/lines.cpp
    sums/list_reader.cpp
    sums/run.cpp
)
target_link_libraries(lanewise_symmetric_tools PUBLIC lanewise_cli lanewise)
target_compile_options(lanewise_symmetric_tools PRIVATE ${lanewise_light})

add_library(lanewise_mpi STATIC support/company.cpp support/mpi_world.cpp)
target_link_libraries(lanewise_mpi PUBLIC lanewise_cli lanewise)
target_compile_definitions(lanewise_mpi PUBLIC LANEWISE_MPI=$<BOOL:${LANEWISE_MPI}>)
if(LANEWISE_MPI)
    target_link_libraries(lanewise_mpi PUBLIC MPI::MPI_CXX)
endif()

add_library(lanewise_rho_tool STATIC
    rho/cluster.cpp
    rho/estimate.cpp
    rho/forecast.cpp
    rho/instance_file.cpp
    rho/make.cpp
    rho/merge.cpp
    rho/options.cpp
    rho/outcome.cpp
    rho/point_files.cpp
    rho/solve.cpp
    rho/stats.cpp
)
target_link_libraries(lanewise_rho_tool PUBLIC lanewise_curve_tools lanewise_gpu PRIVATE lanewise_mpi)
target_compile_options(lanewise_rho_tool PRIVATE ${lanewise_light})

add_library(lanewise_fpga_tool STATIC
    fpga/cells.cpp
    fpga/chapter.cpp
    fpga/plan.cpp
    fpga/plan_report.cpp
    fpga/simulation.cpp
    fpga/solve.cpp
)
target_link_libraries(lanewise_fpga_tool PUBLIC lanewise_rho_tool)
target_compile_options(lanewise_fpga_tool PRIVATE ${lanewise_light})
lanewise_link_models(lanewise_fpga_tool)

add_library(lanewise_curve25519_tools STATIC
    ot/channel.cpp
    ot/choices.cpp
    ot/files.cpp
    ot/key_list.cpp
    ot/network.cpp
    ot/options.cpp
    ot/random.cpp
    sandy/batch.cpp
    sandy/keys.cpp
    sandy/options.cpp
    sandy/request.cpp
    sandy/signatures.cpp
)
target_link_libraries(lanewise_curve25519_tools PUBLIC lanewise_cli)
target_compile_options(lanewise_curve25519_tools PRIVATE ${lanewise_light})

add_library(lanewise_pairing_tool STATIC pairing/answers.cpp pairing/batch.cpp pairing/hex_lines.cpp)
target_link_libraries(lanewise_pairing_tool PUBLIC lanewise_cli)

add_library(lanewise_xl_tool STATIC xl/estimate.cpp xl/make.cpp xl/options.cpp xl/solve.cpp)
target_link_libraries(lanewise_xl_tool PUBLIC lanewise_cli lanewise PRIVATE lanewise_mpi)
target_compile_options(lanewise_xl_tool PRIVATE ${lanewise_light})

add_library(lanewise_wagner_tool STATIC
    wagner/columns.cpp
    wagner/equihash.cpp
    wagner/fsb.cpp
    wagner/headers.cpp
    wagner/hunt.cpp
    wagner/plan.cpp
    wagner/xor.cpp
)
target_link_libraries(lanewise_wagner_tool PUBLIC lanewise_cli lanewise PRIVATE lanewise_mpi)
target_compile_options(lanewise_wagner_tool PRIVATE ${lanewise_light})

# libpari is under the GPL, so no other tool links it.
add_library(lanewise_bada55_tool STATIC
    bada55/estimate.cpp
    bada55/hunt.cpp
    bada55/ledger.cpp
    bada55/rebuild.cpp
    bada55/results.cpp
    bada55/sea.cpp
    bada55/verbs.cpp
)
target_link_libraries(lanewise_bada55_tool PUBLIC lanewise_curve_tools lanewise_gpu)
target_compile_options(lanewise_bada55_tool PRIVATE ${lanewise_light})
lanewise_link_pari(lanewise_bada55_tool)

add_library(lanewise_bench STATIC
    bench/aes.cpp
    bench/auth256.cpp
    bench/bada55.cpp
    bench/bike.cpp
    bench/cfs.cpp
    bench/curve25519.cpp
    bench/curves.cpp
    bench/factoring.cpp
    bench/harness.cpp
    bench/libmceliece.cpp
    bench/mceliece.cpp
    bench/mlkem.cpp
    bench/pairing.cpp
    bench/results.cpp
    bench/rho.cpp
    bench/symmetric.cpp
    bench/thesis_sieve.cpp
    bench/wagner.cpp
    bench/xl.cpp
)
target_link_libraries(lanewise_bench PUBLIC lanewise_cli lanewise)
include(Peers)
lanewise_link_peers(lanewise_bench)

if(LANEWISE_FUZZ)
    # The parsers, for the fuzzer's coverage.
    set_property(SOURCE bench/results.cpp ecc/curve_files.cpp ecc/knowledge.cpp ecc/seed_message.cpp fpga/cells.cpp
                        nfs/journal.cpp ot/choices.cpp pairing/hex_lines.cpp rho/instance_file.cpp sandy/request.cpp
                        sums/lines.cpp support/json.cpp wagner/columns.cpp
        APPEND PROPERTY COMPILE_OPTIONS -O1 -fsanitize=fuzzer-no-link)
endif()

foreach(library IN ITEMS cli file_tools raw_tools curve_tools nfs_tool symmetric_tools rho_tool fpga_tool
                         curve25519_tools pairing_tool xl_tool wagner_tool bada55_tool bench)
    lanewise_join(lanewise_${library})
    lanewise_precompile(lanewise_${library})
endforeach()

function(lanewise_tool name main library)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${library})
    target_compile_options(${name} PRIVATE ${lanewise_light})
    lanewise_precompile(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    install(TARGETS ${name})
    set_property(GLOBAL APPEND PROPERTY lanewise_tools ${name})
endfunction()

foreach(family IN ITEMS mcbits qcbits)
    foreach(tool IN ITEMS ${family}-keygen ${family}-encrypt ${family}-decrypt age-plugin-${family})
        lanewise_tool(${tool} ${tool}.cpp lanewise_file_tools)
    endforeach()
    lanewise_tool(${family}-kem ${family}-kem.cpp lanewise_raw_tools)
endforeach()
lanewise_tool(cfs cfs.cpp lanewise_raw_tools)
lanewise_tool(curvegen curvegen.cpp lanewise_curve_tools)
lanewise_tool(curve-audit curve-audit.cpp lanewise_curve_tools)
lanewise_tool(bada55 bada55.cpp lanewise_bada55_tool)
lanewise_tool(nfs-cofactor nfs-cofactor.cpp lanewise_nfs_tool)
lanewise_tool(auth256 auth256.cpp lanewise_symmetric_tools)
lanewise_tool(ct-aes ct-aes.cpp lanewise_symmetric_tools)
lanewise_tool(fsb-hash fsb-hash.cpp lanewise_symmetric_tools)
lanewise_tool(ecdlp-rho ecdlp-rho.cpp lanewise_rho_tool)
lanewise_tool(ecdlp-fpga ecdlp-fpga.cpp lanewise_fpga_tool)
lanewise_tool(sandy2x sandy2x.cpp lanewise_curve25519_tools)
lanewise_tool(simplest-ot simplest-ot.cpp lanewise_curve25519_tools)
lanewise_tool(bn-pairing bn-pairing.cpp lanewise_pairing_tool)
lanewise_tool(xl-solve xl-solve.cpp lanewise_xl_tool)
lanewise_tool(wagner wagner.cpp lanewise_wagner_tool)
lanewise_tool(lanewise-bench bench/main.cpp lanewise_bench)
