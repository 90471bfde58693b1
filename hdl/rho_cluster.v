// Up to 2T cores and the table that they share (Miele's Figure 5.9). Core i has its tick when phase[i % T] is set.
// The ports that are arrays have one entry for each core, as rho_core describes it.
`default_nettype none

module rho_cluster #(
    parameter K = 131,
    parameter T = 9,
    parameter CORES = 18,
    parameter LOG_R = 14,
    parameter D = 30
) (
    input  wire                      clock,
    input  wire                      reset,
    input  wire [T-1:0]              phase,

    input  wire [K-1:0]              p,
    input  wire [K-1:0]              order,
    input  wire [LOG_R-1:0]          index_mask,
    input  wire [D-1:0]              mark_mask,

    input  wire                      write,
    input  wire [LOG_R:0]            write_address,
    input  wire [4*K-1:0]            write_row,  // {d, c, y, x}

    input  wire [CORES-1:0]          starts_valid,
    output wire [CORES-1:0]          starts_ready,
    input  wire [4*K+32:0]           start,

    output wire [CORES-1:0]          reports_valid,
    input  wire [CORES-1:0]          reports_ready,
    output wire [CORES*(4*K+36)-1:0] reports,

    output wire [CORES-1:0]          passed
);
    localparam ADDRESS = LOG_R + 1, ROW = 2 * K, REPORT = 4 * K + 36;

    wire [CORES*ADDRESS-1:0] point_addresses, factor_addresses;
    wire [CORES*ROW-1:0]     point_rows, factor_rows;

    // A core needs a row's point at the start of a lap and its factors at the end. Two RAMs spare it a delay line.
    rho_table #(.WIDTH(ROW), .T(T), .READERS(CORES), .LOG_R(LOG_R)) points (
        .clock(clock), .phase(phase), .write(write), .write_address(write_address), .write_row(write_row[0+:ROW]),
        .addresses(point_addresses), .rows(point_rows));
    rho_table #(.WIDTH(ROW), .T(T), .READERS(CORES), .LOG_R(LOG_R)) factors (
        .clock(clock), .phase(phase), .write(write), .write_address(write_address), .write_row(write_row[ROW+:ROW]),
        .addresses(factor_addresses), .rows(factor_rows));

    genvar i;
    generate
        for (i = 0; i < CORES; i = i + 1) begin : cores
            rho_core #(.K(K), .T(T), .LOG_R(LOG_R), .D(D)) core (
                .clock(clock), .reset(reset), .tick(T == 1 || phase[i%T]),
                .p(p), .order(order), .index_mask(index_mask), .mark_mask(mark_mask),
                .point_address(point_addresses[i*ADDRESS+:ADDRESS]), .point_row(point_rows[i*ROW+:ROW]),
                .factor_address(factor_addresses[i*ADDRESS+:ADDRESS]), .factor_row(factor_rows[i*ROW+:ROW]),
                .start_valid(starts_valid[i]), .start_ready(starts_ready[i]), .start(start),
                .report_valid(reports_valid[i]), .report_ready(reports_ready[i]), .report(reports[i*REPORT+:REPORT]),
                .passed(passed[i]));
        end
    endgenerate
endmodule

`default_nettype wire
