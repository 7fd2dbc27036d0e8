title: "Quiz 2: fitting and evaluating models"
instructions: |
  You have 45 minutes. Some questions use this network, in which every hidden and output unit has a bias.

  ![A fully connected network with 3 inputs, 4 hidden units and 2 outputs](pictures/network.png){width=40%}
questions:
  - id: fit
    text: What does this fit show? ![A straight line through points that lie on a curve](pictures/fit.svg)
    options: [Underfitting, Overfitting, Label noise, None of these]
    answer: Underfitting
    feedback: {Overfitting: An overfitted model would pass close to the training points.}

  - text: Which of these tend to lower a model's variance?
    options: [Bagging, Deeper trees, More data, A smaller $k$ in $k$-NN]
    answer: [Bagging, More data]
    feedback: {Deeper trees: A deeper tree follows the noise in its sample more closely.}

  - text: A perceptron can learn XOR.
    answer: false
    solution: |
      No straight line separates the two classes.

      ![Circles in two opposite corners of a square, and squares in the other two](pictures/points.jpg){width=25%}

  - id: relu
    text: Which is the graph of ReLU?
    options:
      - '![Zero on the left, and a rising line on the right](pictures/curve-a.svg)'
      - '![An S through the origin](pictures/curve-b.svg)'
      - '![A V with its point at the origin](pictures/curve-c.svg)'
    answer: A

  - id: weights
    text: How many parameters has the network at the top of this sheet?
    answer: 26
    feedback: {20: You left out the biases.}
    solution: $(3 + 1) \times 4 + (4 + 1) \times 2 = 26$.

  - id: coin
    text: A coin lands heads {{ h }} times in {{ n }} tosses. Find the maximum-likelihood estimate of $P(\text{heads})$.
    draw: {n: 20..60, h: 5..15}
    answer: h/n
    feedback: {1 - h/n: That is the estimate for tails.}
    solution: It is the share of heads, $\frac{{{ h }}}{{{ n }}} \approx {{ round(answer, 3) }}$.

  - id: screening
    text: A test finds {{ tp }} true positives and {{ fp }} false positives, and misses {{ fn }} positives.
    draw: {tp: 30..90 step 5, fp: 5..25, fn: 5..25}
    where: fp != fn
    parts:
      - {id: P, text: Find its precision., answer: tp/(tp + fp), feedback: {tp/(tp + fn): That is the recall.}}
      - {id: R, text: Find its recall., answer: tp/(tp + fn)}
      - {text: Find its $F_1$ score., answer: 2*P*R/(P + R), marks: 2, solution: '$F_1 = \frac{2PR}{P + R}$.'}

  - id: derivative
    text: Differentiate $L = ({{ x }} w - {{ y }})^2$ with respect to $w$.
    draw: {x: 2..6, y: 1..9}
    variables: [w]
    answer: 2*x*(x*w - y)
    feedback: {2*(x*w - y): The chain rule gives one more factor.}

  - id: step
    text: Take one step of gradient descent from $w = ({{ a }}, {{ b }})$ on $L = w_1^2 + 3 w_2^2$, at the rate ${{ r }}$.
    draw: {a: 1..5, b: -5..-1, r: [0.05, 0.1, 0.2]}
    entries: [w1, w2]
    answer: [a - 2*r*a, b - 6*r*b]

  - id: outer
    text: Find $x x^\top$ for $x = ({{ a }}, {{ b }})^\top$.
    draw: {a: 2..5, b: -9..-6}
    rows: [row 1, row 2]
    columns: [column 1, column 2]
    answer: [[a^2, a*b], [a*b, b^2]]

  - id: bits
    text: Find the entropy, in bits, of a coin with $P(\text{heads}) = {{ p }}$.
    draw: {p: 0.10..0.40}
    answer: -p*log2(p) - (1 - p)*log2(1 - p)
    tolerance: 0.005

  - id: curves
    text: '![Training loss falls throughout. Validation loss falls, and then rises](pictures/losses.svg)'
    parts:
      - text: When should training stop?
        options: [At the start, Where the dashed curve is lowest, At the end]
        answer: Where the dashed curve is lowest
        shuffle: false
      - text: What else could help?
        options: [Weight decay, Dropout, More layers, Training for longer]
        answer: [Weight decay, Dropout]

  - id: convex
    text: Show that the squared loss $(wx - y)^2$ is convex in $w$.
    marks: 3
    solution: Its second derivative is $2x^2$, which is never negative.

  - exercise: norms
    parts: [l1, l2]

  - bayes-rule

  - pick: 3
    from: bank.yaml

  - id: calculation
    pick: 2
    from: [entropy, sigmoid, knn-regression]
    marks: 2
