// The whole design: CORES cores for Pollard's rho on y^2 = x^3 + a x + b over a prime field, behind one stream in
// each direction. It follows chapter 5 of Andrea Miele's thesis. docs/fpga.md defines the packets.
`include "rho_latency.vh"
`default_nettype none

module rho_device #(
    parameter K = 131,      // The bits of p and of the group's order, at most. 32 or more.
    parameter U = 15,       // The unrolling, from 1 to K. A core takes a step every ceil(K / U) cycles.
    parameter CORES = 1,
    parameter LOG_R = 14,   // Each of the two tables has up to 2^LOG_R rows.
    parameter D = 30,       // Down to one point in 2^D is distinguished. LOG_R + D is at most K.
    parameter LOG_FIFO = 9  // Each of the two queues holds 2^LOG_FIFO walks.
) (
    input  wire        clock,
    input  wire        reset,  // Synchronous. It drops all walks and packets, and keeps the setup and the tables.

    // A word moves at a clock edge if both valid and ready are set.
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [63:0] in_word,
    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_word
);
    localparam T = `RHO_QUOTIENT(K, U);
    localparam integer SLOTS = CORES * `RHO_LAP_TICKS(K, T);
    localparam integer QUEUED = 1 << LOG_FIFO;
    localparam WALK = 4 * K + 33, REPORT = WALK + 3;
    localparam [7:0] SETUP = 1, ROW = 2, START = 3, STATUS = 8;

    generate
        if (K < 32 || U < 1 || U > K || CORES < 1 || LOG_R < 1 || LOG_R > 31 || D < 1 || LOG_R + D > K ||
            LOG_FIFO < 1) begin : check
            rho_device_has_a_parameter_out_of_range no_such_module ();
        end
    endgenerate

    // ---- From the host ----

    wire           request_valid, request_ready, queue_ready, sender_ready;
    // verilator lint_off UNUSED
    wire [63:0]    header;
    // verilator lint_on UNUSED
    wire [4*K-1:0] numbers;
    wire [7:0]     kind = header[7:0];
    wire           flag = header[8];
    wire [31:0]    count = header[63:32];

    rho_receiver #(.K(K)) receiver (
        .clock(clock), .reset(reset), .word_valid(in_valid), .word_ready(in_ready), .word(in_word),
        .packet_valid(request_valid), .packet_ready(request_ready), .header(header), .numbers(numbers));

    assign request_ready = kind == START ? queue_ready : kind == STATUS ? sender_ready : 1'b1;

    reg [K-1:0]     p, order;
    reg [LOG_R-1:0] index_mask;
    reg [D-1:0]     mark_mask;

    always @(posedge clock) begin
        if (request_valid && kind == SETUP) begin
            p          <= numbers[0+:K];
            order      <= numbers[K+:K];
            index_mask <= numbers[2*K+:LOG_R];
            mark_mask  <= numbers[3*K+:D];
        end
    end

    wire            start_valid, start_ready;
    wire [WALK-1:0] start;

    rho_fifo #(.WIDTH(WALK), .LOG_DEPTH(LOG_FIFO)) starts (
        .clock(clock), .reset(reset),
        .in_valid(request_valid && kind == START), .in_ready(queue_ready), .in({count, flag, numbers}),
        .out_valid(start_valid), .out_ready(start_ready), .out(start));

    // ---- The cores ----

    reg  [T-1:0]            phase;  // One bit is set.
    wire [CORES-1:0]        starts_valid, starts_ready, reports_valid, reports_ready, passed;
    wire [CORES*REPORT-1:0] reports;

    always @(posedge clock) phase <= reset ? 1 : phase << 1 | phase >> (T - 1);

    genvar first;
    generate
        for (first = 0; first < CORES; first = first + 2 * T) begin : clusters
            localparam N = CORES - first < 2 * T ? CORES - first : 2 * T;

            rho_cluster #(.K(K), .T(T), .CORES(N), .LOG_R(LOG_R), .D(D)) cluster (
                .clock(clock), .reset(reset), .phase(phase),
                .p(p), .order(order), .index_mask(index_mask), .mark_mask(mark_mask),
                .write(request_valid && kind == ROW), .write_address({flag, count[LOG_R-1:0]}), .write_row(numbers),
                .starts_valid(starts_valid[first+:N]), .starts_ready(starts_ready[first+:N]), .start(start),
                .reports_valid(reports_valid[first+:N]), .reports_ready(reports_ready[first+:N]),
                .reports(reports[first*REPORT+:N*REPORT]), .passed(passed[first+:N]));
        end
    endgenerate

    localparam CORE_BITS = $clog2(CORES + 1);

    function [CORE_BITS-1:0] ones_in(input [CORES-1:0] bits);
        integer i;
        begin
            ones_in = 0;
            for (i = 0; i < CORES; i = i + 1) ones_in = ones_in + {{CORE_BITS - 1{1'b0}}, bits[i]};
        end
    endfunction

    reg [63:0] passes;

    always @(posedge clock) passes <= reset ? 64'd0 : passes + {{64 - CORE_BITS{1'b0}}, ones_in(passed)};

    // ---- To the host ----

    wire              collected_valid, collected_ready, report_valid;
    wire [REPORT-1:0] collected, report;
    wire              asks = request_valid && kind == STATUS;

    rho_dispatcher #(.WIDTH(REPORT), .CORES(CORES)) dispatcher (
        .clock(clock), .reset(reset),
        .start_valid(start_valid), .start_ready(start_ready), .starts_valid(starts_valid), .starts_ready(starts_ready),
        .reports_valid(reports_valid), .reports_ready(reports_ready), .reports(reports),
        .report_valid(collected_valid), .report_ready(collected_ready), .report(collected));

    rho_fifo #(.WIDTH(REPORT), .LOG_DEPTH(LOG_FIFO)) results (
        .clock(clock), .reset(reset), .in_valid(collected_valid), .in_ready(collected_ready), .in(collected),
        .out_valid(report_valid), .out_ready(sender_ready && !asks), .out(report));

    wire [63:0]    report_header = {report[4*K+1+:32], 23'd0, report[4*K], 5'd0, report[WALK+:3]};
    wire [4*K-1:0] status = {{K - 32{1'b0}}, QUEUED[31:0], {K - 32{1'b0}}, SLOTS[31:0],
                             {K - 32{1'b0}}, passes[63:32], {K - 32{1'b0}}, passes[31:0]};

    rho_sender #(.K(K)) sender (
        .clock(clock), .reset(reset), .packet_valid(asks || report_valid), .packet_ready(sender_ready),
        .header(asks ? {56'd0, STATUS} : report_header), .numbers(asks ? status : report[4*K-1:0]),
        .word_valid(out_valid), .word_ready(out_ready), .word(out_word));
endmodule

`default_nettype wire
