// Checks a Verilog version of the coprocessor's multiplier against the model,
// product by product and cycle for cycle:
//
//   ecc model -design coprocessor -unit multiplier -vectors 100 > multiplier.hex
//   iverilog -g2012 -o bench multiplier_tb.v && vvp bench
//
// For B-233, give iverilog -Pbench.M=233 -Pbench.TAIL="75'h4000000000000000001".

// One cycle latches the operands. Each later cycle takes 24 bits of b, lowest first.
module multiplier #(parameter M = 163, parameter [M-1:0] TAIL = 'hc9) (
    input clk, start,
    input [M-1:0] a, b,
    output reg [M-1:0] product,
    output done
);
    localparam DIGIT = 24, DIGITS = (M + DIGIT - 1) / DIGIT;

    reg [M-1:0] multiplicand, digits;
    reg [2*M-2:0] acc, partial, folded;
    integer step, i, j;

    assign done = step == DIGITS;

    always @(posedge clk)
        if (start) begin
            multiplicand <= a;
            digits <= b;
            acc <= 0;
            step <= 0;
        end else if (!done) begin
            partial = 0;
            for (i = 0; i < DIGIT; i = i + 1)
                if (digits[i]) partial = partial ^ (multiplicand << i);
            acc <= acc ^ (partial << DIGIT * step);
            digits <= digits >> DIGIT;
            step <= step + 1;
        end

    always @(acc) begin
        folded = acc;
        for (j = 2 * M - 2; j >= M; j = j - 1)
            if (folded[j]) folded = folded ^ ({1'b1, TAIL} << (j - M));
        product = folded[M-1:0];
    end
endmodule

module bench #(parameter M = 163, parameter [M-1:0] TAIL = 'hc9, parameter N = 100);
    localparam COLUMNS = 5; // op in0 in1 result cycles

    reg [(M+3)/4*4-1:0] vectors [0:COLUMNS*N-1];
    reg clk = 0, start;
    reg [M-1:0] a, b;
    wire [M-1:0] product;
    wire done;
    integer n, cycles;

    multiplier #(M, TAIL) unit (clk, start, a, b, product, done);

    task tick;
        begin
            #5 clk = 1;
            #5 clk = 0;
            cycles = cycles + 1;
        end
    endtask

    initial begin
        $readmemh("multiplier.hex", vectors);
        for (n = 0; n < N; n = n + 1) begin
            a = vectors[COLUMNS*n+1];
            b = vectors[COLUMNS*n+2];
            cycles = 0;
            start = 1;
            tick;
            start = 0;
            while (!done) tick;
            if (product !== vectors[COLUMNS*n+3] || cycles !== vectors[COLUMNS*n+4])
                $fatal(1, "vector %0d: got %h after %0d cycles", n, product, cycles);
        end
        $display("%0d vectors match", N);
    end
endmodule
