# Draws the README's chart from the table of sizes in docs/performance.md. From the top folder:
#     gnuplot bench/chart.gp
set terminal pngcairo size 760,380 font 'sans,11'
set output 'docs/speed.png'
set datafile separator '|'
set datafile missing '-'
rows = "< sed -n '/^| Side /,/^$/p' docs/performance.md | tail -n +3"

set title 'Life on one core (Zen 3, AVX2)'
set xlabel 'Side of the board, in cells'
set ylabel 'Billions of cell updates a second'
set logscale x 2
set xrange [200:84000]
set xtics 256, 4 nomirror
set yrange [0:*]
set ytics nomirror
set border 3
set grid ytics linecolor '#dddddd' linetype 1
set key outside right center Left reverse
set style data linespoints

plot rows using 2:3 title 'bitgrid' linewidth 2.5 pointtype 7 pointsize 0.7 linecolor '#0072b2', \
     rows using 2:4 title 'lifealg avx22' linewidth 2 pointtype 5 pointsize 0.7 linecolor '#d55e00', \
     rows using 2:5 title 'A byte to a cell' linewidth 2 pointtype 9 pointsize 0.7 linecolor '#009e73', \
     rows using 2:6 title 'Golly QuickLife' linewidth 2 pointtype 13 pointsize 0.7 linecolor '#555555'
