// Two columns of T_WALK and T_RED, for up to 2T cores. The top bit of an address chooses T_RED.
//
// A block RAM has two ports. Each serves T cores, whose ticks fall in different cycles: reader i has port i / T, and
// the cycle in which phase[i % T] is set. Its row comes in the next cycle. A write takes the place of a read.
`default_nettype none

module rho_table #(
    parameter WIDTH = 262,
    parameter T = 9,
    parameter READERS = 18,
    parameter LOG_R = 14
) (
    input  wire                         clock,
    // verilator lint_off UNUSED
    input  wire [T-1:0]                 phase,
    // verilator lint_on UNUSED

    input  wire                         write,
    input  wire [LOG_R:0]               write_address,
    input  wire [WIDTH-1:0]             write_row,

    input  wire [READERS*(LOG_R+1)-1:0] addresses,
    output wire [READERS*WIDTH-1:0]     rows
);
    localparam BITS = LOG_R + 1;

    function [BITS-1:0] wanted(input integer port, input [T-1:0] now, input [READERS*BITS-1:0] all);
        integer reader;
        begin
            wanted = 0;
            for (reader = port * T; reader < READERS && reader < (port + 1) * T; reader = reader + 1)
                wanted = wanted | ({BITS{now[reader%T]}} & all[reader*BITS+:BITS]);
        end
    endfunction

    reg  [WIDTH-1:0] cells[0:(1<<BITS)-1];
    reg  [WIDTH-1:0] first_row, second_row;
    wire [BITS-1:0]  first_address = write ? write_address : wanted(0, phase, addresses);
    wire [BITS-1:0]  second_address = wanted(1, phase, addresses);

    always @(posedge clock) begin
        if (write) cells[first_address] <= write_row;
        first_row  <= cells[first_address];
        second_row <= cells[second_address];
    end

    genvar i;
    generate
        for (i = 0; i < READERS; i = i + 1) begin : readers
            assign rows[i*WIDTH+:WIDTH] = i < T ? first_row : second_row;
        end
    endgenerate
endmodule

`default_nettype wire
