title: Problem set 1
questions:
  - entropy
  - norms
  - conditional-table
  - exercise: conv-shape
    marks: 4
  - bn-joint
  - d-separation
